use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use renet::RenetClient;
use renet_netcode::{ClientAuthentication, ConnectToken, NetcodeClientTransport};

use super::{ANY_HOST, CHANNEL, Manifest, News, PROTOCOL, config, encode, key};
use crate::protocol::Request;

/// The seconds of silence after which either side gives up.
const PATIENCE: i32 = 15;

/// Why a guest is no longer in a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Parting {
    #[error("the host did not answer; check the address and the join secret")]
    NoAnswer,
    #[error("the host refuses: {0}")]
    Refused(String),
    #[error("the connection to the host has ended")]
    Ended,
    #[error("the host sent something that cannot be read")]
    Garbled,
}

/// A connection to a host.
#[derive(Debug)]
pub struct Guest {
    client: RenetClient,
    transport: NetcodeClientTransport,
    was_connected: bool,
}

impl Guest {
    pub fn connect(
        host: SocketAddr,
        secret: Option<&str>,
        manifest: &Manifest,
    ) -> io::Result<Self> {
        let id = u64::from_le_bytes(renet_netcode::generate_random_bytes());
        // Both sides count time from zero, so their clocks need not agree.
        let token = ConnectToken::generate(
            Duration::ZERO,
            PROTOCOL,
            u32::MAX.into(),
            id,
            PATIENCE,
            vec![ANY_HOST],
            None,
            &key(secret),
        );
        let mut connect_token = token.map_err(io::Error::other)?;
        connect_token.server_addresses[0] = Some(host);
        let own: IpAddr = match host.ip() {
            loopback if loopback.is_loopback() => loopback,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let transport = NetcodeClientTransport::new(
            Duration::ZERO,
            ClientAuthentication::Secure { connect_token },
            UdpSocket::bind((own, 0))?,
        );
        let mut guest = Self {
            client: RenetClient::new(config()),
            transport: transport.map_err(io::Error::other)?,
            was_connected: false,
        };
        guest.send_bytes(encode(manifest));
        Ok(guest)
    }

    pub fn send(&mut self, request: &Request) {
        self.send_bytes(encode(request));
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) {
        self.client.send_message(CHANNEL, bytes);
    }

    /// Sends what is waiting, and gives what has come.
    pub fn exchange(&mut self, elapsed: Duration) -> Result<Vec<News>, Parting> {
        self.client.update(elapsed);
        // An error that matters ends the connection, which is seen below.
        _ = self.transport.update(elapsed, &mut self.client);
        self.was_connected |= self.client.is_connected();
        let messages = std::iter::from_fn(|| self.client.receive_message(CHANNEL));
        let news =
            messages.map(|bytes| match postcard::from_bytes(&bytes).or(Err(Parting::Garbled))? {
                News::Refused(reason) => Err(Parting::Refused(reason)),
                news => Ok(news),
            });
        let news = news.collect::<Result<_, _>>()?;
        _ = self.transport.send_packets(&mut self.client);
        match (self.client.is_disconnected(), self.was_connected) {
            (false, _) => Ok(news),
            (true, true) => Err(Parting::Ended),
            (true, false) => Err(Parting::NoAnswer),
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.transport.disconnect();
    }
}
