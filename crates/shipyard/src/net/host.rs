use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use bevy_hullwright::hullwright::view::ViewBatch;
use bevy_hullwright::hullwright::wire::Encoder;
use bevy_hullwright::hullwright::world::{Event, World};
use renet::{ClientId, RenetServer, ServerEvent};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};

use super::{ANY_HOST, CHANNEL, Manifest, News, PROTOCOL, config, encode, key};
use crate::protocol::{Board, Seat};
use crate::session::{SEATS, Session};

const REQUEST_BYTES: usize = 8 << 10;
/// What a guest may send in a second, and at once.
const RATE: f32 = 100.0;
const BURST: f32 = 500.0;
/// How long a guest has to say what content they have, and how long one who is refused has to hear why.
const GREETING: Duration = Duration::from_secs(15);
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Debug)]
enum Standing {
    /// With the time that is left, as for the next.
    Greeting(Duration),
    Leaving(Duration),
    /// With the last board that was sent. There is none until the whole view has been.
    Playing(Seat, Option<Box<Board>>),
}

#[derive(Debug)]
struct Visitor {
    standing: Standing,
    allowance: f32,
}

/// Lets guests into a session.
#[derive(Debug)]
pub(crate) struct Host {
    server: RenetServer,
    transport: NetcodeServerTransport,
    visitors: BTreeMap<ClientId, Visitor>,
    encoder: Encoder,
}

impl Host {
    /// Also gives the address, in which port 0 has become a free one.
    pub(crate) fn listen(
        address: SocketAddr,
        secret: Option<&str>,
    ) -> io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind(address)?;
        let address = socket.local_addr()?;
        let settings = ServerConfig {
            current_time: Duration::ZERO,
            max_clients: usize::from(SEATS) * 2,
            protocol_id: PROTOCOL,
            public_addresses: vec![ANY_HOST],
            authentication: ServerAuthentication::Secure { private_key: key(secret) },
        };
        let transport = NetcodeServerTransport::new(settings, socket)?;
        Ok((
            Self {
                server: RenetServer::new(config()),
                transport,
                visitors: BTreeMap::new(),
                encoder: Encoder::default(),
            },
            address,
        ))
    }

    /// Admits and drops guests, and carries out their requests.
    pub(crate) fn receive(&mut self, elapsed: Duration, session: &mut Session, world: &mut World) {
        self.server.update(elapsed);
        // A fault of one packet or one guest is no reason to stop.
        _ = self.transport.update(elapsed, &mut self.server);
        while let Some(event) = self.server.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    self.visitors.insert(
                        client_id,
                        Visitor { standing: Standing::Greeting(GREETING), allowance: BURST },
                    );
                }
                ServerEvent::ClientDisconnected { client_id, .. } => {
                    self.visitors
                        .remove(&client_id)
                        .into_iter()
                        .for_each(|mut visitor| visitor.dismiss(session, world, "it has gone"));
                }
            }
        }
        for (&id, visitor) in &mut self.visitors {
            visitor.allowance = BURST.min(visitor.allowance + RATE * elapsed.as_secs_f32());
            while let Some(bytes) = self.server.receive_message(id, CHANNEL) {
                if let Err(reason) = visitor.hear(&bytes, session, world) {
                    visitor.dismiss(session, world, &reason);
                    self.server.send_message(id, CHANNEL, encode(&News::Refused(reason)));
                }
            }
            if let Standing::Greeting(left) | Standing::Leaving(left) = &mut visitor.standing {
                *left = left.saturating_sub(elapsed);
                left.is_zero().then(|| self.server.disconnect(id));
            }
        }
    }

    /// Passes on what has changed since the last call. The world must have no newer batch than these.
    pub(crate) fn send<'a>(
        &mut self,
        (batches, events): (impl Iterator<Item = &'a ViewBatch>, impl Iterator<Item = &'a Event>),
        session: Option<&Session>,
        world: &World,
    ) {
        let is_shown = |event: &&Event| {
            matches!(
                event,
                Event::Popup { .. }
                    | Event::Sound { .. }
                    | Event::Replaced { .. }
                    | Event::Built { .. }
            )
        };
        let events = Some(Vec::from_iter(events.filter(is_shown).cloned()))
            .filter(|events| !events.is_empty());
        let views = batches.map(|batch| News::View(self.encoder.encode(batch)));
        let shared: Vec<_> =
            events.map(News::Events).into_iter().chain(views).map(|news| encode(&news)).collect();
        for (&id, visitor) in &mut self.visitors {
            let Standing::Playing(seat, shown) = &mut visitor.standing else { continue };
            let mut send = |bytes| self.server.send_message(id, CHANNEL, bytes);
            match (&shown, session) {
                (Some(_), _) => shared.iter().cloned().for_each(&mut send),
                (None, Some(_)) => send(encode(&News::View(
                    self.encoder.encode_for_newcomer(&world.view_for_newcomer()),
                ))),
                (None, None) => {}
            }
            if let Some(board) = session
                .map(|session| Box::new(session.board(world, *seat)))
                .filter(|board| Some(board) != shown.as_ref())
            {
                send(encode(&News::Board(board.clone())));
                *shown = Some(board);
            }
        }
        self.transport.send_packets(&mut self.server);
    }
}

impl Visitor {
    fn hear(
        &mut self,
        bytes: &[u8],
        session: &mut Session,
        world: &mut World,
    ) -> Result<(), String> {
        self.allowance -= 1.0;
        match self.standing {
            Standing::Leaving(_) => {}
            _ if self.allowance < 0.0 => return Err("too many requests".into()),
            Standing::Greeting(_) => {
                let theirs = postcard::from_bytes(bytes).or(Err("the greeting cannot be read"))?;
                Manifest::of(world.rules().content()).difference(&theirs).map_or(Ok(()), Err)?;
                let seat = session.join(world).ok_or("all seats are taken")?;
                println!("{seat} has joined");
                self.standing = Standing::Playing(seat, None);
            }
            Standing::Playing(seat, _) => match postcard::take_from_bytes(bytes) {
                Ok((request, [])) if bytes.len() <= REQUEST_BYTES => {
                    session.handle(world, seat, request)
                }
                _ => return Err("a request cannot be read".into()),
            },
        }
        Ok(())
    }

    fn dismiss(&mut self, session: &mut Session, world: &mut World, reason: &str) {
        if let Standing::Playing(seat, _) =
            std::mem::replace(&mut self.standing, Standing::Leaving(FAREWELL))
        {
            session.leave(world, seat);
            println!("{seat} has left: {reason}");
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.transport.disconnect_all(&mut self.server);
    }
}
