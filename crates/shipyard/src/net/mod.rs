//! Co-op over UDP. Every connection is encrypted with a key that follows from the join secret.

mod guest;
mod host;
mod manifest;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

use bevy_hullwright::hullwright::world::Event;
use renet::{ChannelConfig, ConnectionConfig, SendType};
use serde::{Deserialize, Serialize};

pub use self::guest::{Guest, Parting};
pub(crate) use self::host::Host;
pub use self::manifest::Manifest;
use crate::protocol::Board;

const PROTOCOL: u64 = u64::from_le_bytes(*b"shipyard");
const CHANNEL: u8 = 0;
/// A host cannot know the address by which guests reach it, so all their tokens name this one.
const ANY_HOST: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 1));

/// What a host sends. A guest sends its [`Manifest`], and from then on [requests](crate::protocol::Request).
#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// The guest may not join, or stay. It is first, so that any version can read it.
    Refused(String),
    /// A packet of the view stream.
    View(Vec<u8>),
    Events(Vec<Event>),
    Board(Box<Board>),
}

fn config() -> ConnectionConfig {
    let channel = |max_memory_usage_bytes| {
        let send_type = SendType::ReliableOrdered { resend_time: Duration::from_millis(200) };
        vec![ChannelConfig { channel_id: CHANNEL, max_memory_usage_bytes, send_type }]
    };
    ConnectionConfig {
        available_bytes_per_tick: 60_000,
        server_channels_config: channel(16 << 20),
        client_channels_config: channel(2 << 20),
    }
}

fn key(secret: Option<&str>) -> [u8; 32] {
    blake3::derive_key("Shipyard join secret", secret.unwrap_or_default().trim().as_bytes())
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages are plain data")
}

/// The secret for a host at an address: the one that was chosen, or beyond loopback a new one.
pub fn secret_for(address: SocketAddr, chosen: Option<String>) -> Option<String> {
    const LETTERS: &[u8; 32] = b"abcdefghjkmnpqrstuvwxyz23456789+";
    let made = || {
        renet_netcode::generate_random_bytes::<20>()
            .iter()
            .map(|byte| char::from(LETTERS[usize::from(byte % 32)]))
            .collect()
    };
    chosen
        .filter(|secret| !secret.trim().is_empty())
        .or_else(|| (!address.ip().is_loopback()).then(made))
}
