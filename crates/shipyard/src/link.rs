//! Joins the player at this machine to a session, which is either here or at a host.

use std::time::Duration;

use bevy::prelude::*;
use bevy_hullwright::hullwright::save::Store;
use bevy_hullwright::hullwright::wire::Decoder;
use bevy_hullwright::prelude::*;
use bevy_hullwright::{ContentLoading, ContentReloaded, ViewChanged};

use crate::app::{Error, Failure};
use crate::net::{Guest, Host, Manifest, News, Parting};
use crate::protocol::{Board, Request, Seat};
use crate::session::Session;

/// Between two boards, unless this player has asked for something.
const REFRESH: Duration = Duration::from_millis(50);

/// What this player is shown and has asked for.
#[derive(Resource, Default)]
pub(crate) struct Link {
    /// There is none until a host has answered.
    pub(crate) board: Option<Board>,
    pub(crate) requests: Vec<Request>,
}

#[derive(Resource)]
struct Server {
    session: Session,
    seat: Seat,
    host: Option<Host>,
    since_boards: Duration,
}

fn is_loaded(loading: Option<Res<ContentLoading>>) -> bool {
    loading.is_none()
}

pub(crate) fn serve(app: &mut App, store: Option<Store>, map: Option<String>, host: Option<Host>) {
    let mut parts = Some((store, host));
    let open = move |mut commands: Commands,
                     (mut world, mut view): (ResMut<Simulation>, ResMut<View>),
                     content: Res<GameContent>,
                     mut failure: Failure| {
        let (store, host) = parts.take().unwrap_or_default();
        let session = match &map {
            Some(name) => Session::on_map(&mut world, name, content.locale.clone()).map(
                |(session, ground)| {
                    view.set_ground(ground);
                    session
                },
            ),
            None => Session::open(&mut world, store, content.locale.clone()),
        };
        match session {
            Ok(mut session) => {
                let seat = session.join(&mut world).unwrap_or_default();
                commands.insert_resource(Server { session, seat, host, since_boards: REFRESH });
            }
            Err(error) => failure.quit(error.into()),
        }
    };
    app.init_resource::<Link>()
        .add_systems(Update, open.run_if(is_loaded.and_then(run_once)))
        .add_systems(
            WorldTick,
            tick.after(HullwrightSystems::Step).run_if(resource_exists::<Server>),
        )
        .add_systems(Update, receive.run_if(resource_exists::<Server>))
        .add_systems(Last, (publish, save_on_exit).chain().run_if(resource_exists::<Server>));
}

fn tick(mut server: ResMut<Server>, mut world: ResMut<Simulation>) {
    server.session.tick(&mut world);
}

fn receive(
    server: ResMut<Server>,
    (mut world, mut link): (ResMut<Simulation>, ResMut<Link>),
    (content, mut reloads): (Res<GameContent>, MessageReader<ContentReloaded>),
    (real, mut time): (Res<Time<Real>>, ResMut<Time<Virtual>>),
) {
    // The load that the session started on is no news to it.
    let is_edited = reloads.read().count() > 0 && !server.is_added();
    let Server { session, seat, host, since_boards } = server.into_inner();
    if is_edited {
        session.reread(&world, content.locale.clone());
    }
    *since_boards += if link.requests.is_empty() { real.delta() } else { REFRESH };
    link.requests.drain(..).for_each(|request| session.handle(&mut world, *seat, request));
    host.iter_mut().for_each(|host| host.receive(real.delta(), session, &mut world));
    session.update(&mut world);
    time.set_relative_speed(session.speed().factor());
}

fn publish(
    server: ResMut<Server>,
    world: Res<Simulation>,
    mut link: ResMut<Link>,
    mut batches: MessageReader<ViewChanged>,
    mut events: MessageReader<Happened>,
) {
    let Server { session, seat, host, since_boards } = server.into_inner();
    let events: Vec<_> = events.read().map(|event| &event.0).collect();
    events.iter().for_each(|event| session.hear(event));
    let is_due = *since_boards >= REFRESH;
    if is_due {
        (link.board, *since_boards) = (Some(session.board(&world, *seat)), Duration::ZERO);
    }
    if let Some(host) = host {
        host.send(
            (batches.read().map(|batch| &batch.0), events.into_iter()),
            is_due.then_some(session),
            &world,
        );
    }
}

fn save_on_exit(mut server: ResMut<Server>, mut world: ResMut<Simulation>, mut failure: Failure) {
    if failure.is_exiting() {
        server.host = None;
        server.session.save(&mut world).unwrap_or_else(|error| failure.quit(error.into()));
    }
}

#[derive(Resource)]
struct Client(Guest, Decoder);

pub(crate) fn join(app: &mut App, host: std::net::SocketAddr, secret: Option<String>) {
    let connect = move |mut commands: Commands, content: Res<GameContent>, mut failure: Failure| {
        match Guest::connect(host, secret.as_deref(), &Manifest::of(content.rules.content())) {
            Ok(guest) => commands.insert_resource(Client(guest, Decoder::default())),
            Err(error) => failure.quit(Error::Network(host.to_string(), error)),
        }
    };
    app.init_resource::<Link>()
        .add_systems(Update, connect.run_if(is_loaded.and_then(run_once)))
        .add_systems(Update, exchange.run_if(resource_exists::<Client>));
}

fn exchange(
    client: ResMut<Client>,
    mut link: ResMut<Link>,
    (mut batches, mut events): (MessageWriter<ViewChanged>, MessageWriter<Happened>),
    (real, mut time): (Res<Time<Real>>, ResMut<Time<Virtual>>),
    mut failure: Failure,
) {
    let Client(guest, decoder) = client.into_inner();
    link.requests.drain(..).for_each(|request| guest.send(&request));
    // A long first frame, in which content is loaded, is not the host's silence.
    let taken = guest.exchange(real.delta().min(Duration::from_secs(1))).and_then(|all| {
        all.into_iter().try_for_each(|news| {
            match news {
                News::View(bytes) => {
                    _ = batches
                        .write(ViewChanged(decoder.decode(&bytes).or(Err(Parting::Garbled))?))
                }
                News::Events(all) => _ = events.write_batch(all.into_iter().map(Happened)),
                News::Board(board) => {
                    time.set_relative_speed(link.board.insert(*board).speed.factor())
                }
                News::Refused(reason) => return Err(Parting::Refused(reason)),
            }
            Ok(())
        })
    });
    taken.unwrap_or_else(|parting| failure.quit(parting.into()));
}
