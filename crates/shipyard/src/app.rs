//! From the command line to a running app.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, panic};

use bevy::app::{ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::asset::io::AssetSourceBuilder;
use bevy::ecs::system::SystemParam;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::WindowResolution;
use bevy_hullwright::hullwright::content::{Pack, PackError};
use bevy_hullwright::hullwright::save::{SaveError, Saves, Slot};
use bevy_hullwright::{HullwrightPlugin, HullwrightSystems};
use clap::Parser;
use shipyard_session::{campaign_pack, players_pack};

use crate::net::{Host, Parting, secret_for};
use crate::session::StartError;
use crate::{console, link, ui};

const PORT: u16 = 7878;

/// Build a ship, fight raiders, repair and grow.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Opens a sandbox on this content instead of the game; later ones add to earlier ones
    #[arg(long, value_name = "DIR")]
    content: Vec<PathBuf>,
    /// Starts the sandbox on a map in the content's `Maps`, such as reach.yml
    #[arg(long, value_name = "NAME", requires = "content", conflicts_with = "join")]
    map: Option<String>,
    /// The saved game to resume or start
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with_all = ["content", "join"])]
    slot: u32,
    /// The folder in which games are saved [default: the platform's folder for data]
    #[arg(long = "save", value_name = "DIR", conflicts_with_all = ["content", "join"])]
    saves: Option<PathBuf>,
    /// Lets others join. With no address, only from this machine; 0.0.0.0 is for anyone with the secret
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "127.0.0.1", conflicts_with = "join")]
    host: Option<String>,
    /// Joins the game at a host, with port 7878 unless another is given
    #[arg(long, value_name = "ADDRESS")]
    join: Option<String>,
    /// The join secret. A host that listens beyond this machine makes one if it is given none
    #[arg(long)]
    secret: Option<String>,
    /// Runs with no window, and reads `status`, `quit` or requests as JSON from standard input
    #[arg(long)]
    headless: bool,
    /// The size of the window
    #[arg(long, num_args = 2, value_names = ["WIDTH", "HEIGHT"], default_values_t = [1280, 720], value_parser = clap::value_parser!(u32).range(480..=8192))]
    size: Vec<u32>,
    /// Writes a PNG of the opening scene, and exits
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    screenshot: Option<PathBuf>,
    /// Prints the status and the place of each button on every frame, for tests that drive the window
    #[arg(long, hide = true)]
    trace: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Content(#[from] PackError),
    #[error("`{}` cannot be watched: its full path is unknown, or not Unicode", .0.display())]
    Folder(PathBuf),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("`{0}`: {1}")]
    Network(String, io::Error),
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Picture(PathBuf, String),
    #[error(transparent)]
    Parting(#[from] Parting),
}

/// Lets a system end the game with an error.
#[derive(SystemParam)]
pub(crate) struct Failure<'w>(ResMut<'w, Messages<AppExit>>);

impl Failure<'_> {
    pub(crate) fn quit(&mut self, error: Error) {
        eprintln!("error: {error}");
        self.0.write(AppExit::from_code(2));
    }

    pub(crate) fn is_exiting(&self) -> bool {
        !self.0.is_empty()
    }
}

pub fn run() -> ExitCode {
    match assemble(Arguments::parse()).map(|mut app| app.run()) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(code)) => code.get().into(),
        Err(error) => {
            eprintln!("error: {error}");
            2.into()
        }
    }
}

fn resolve(address: &str) -> Result<SocketAddr, Error> {
    let found = address.to_socket_addrs().or_else(|_| (address, PORT).to_socket_addrs());
    // A name such as `localhost` has both kinds of address, and a host listens on the older by default.
    let first = found
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound.into()));
    first.map_err(|error| Error::Network(address.into(), error))
}

fn listen(address: &str, secret: Option<String>) -> Result<Host, Error> {
    let wanted = resolve(address)?;
    let secret = secret_for(wanted, secret);
    let (host, address) = Host::listen(wanted, secret.as_deref())
        .map_err(|error| Error::Network(address.into(), error))?;
    println!("listening on {address}");
    secret.inspect(|secret| println!("guests need --secret {secret}"));
    Ok(host)
}

/// Makes a folder a source of assets, and gives the path of its root.
fn mount(app: &mut App, number: usize, folder: &Path) -> Result<String, Error> {
    Pack::open(folder)?;
    // Watching all of a game's checkout would take in its code and its history.
    let resources =
        Some(folder.join("Resources")).filter(|resources| resources.join("Prototypes").is_dir());
    let full = resources
        .as_deref()
        .unwrap_or(folder)
        .canonicalize()
        .ok()
        .and_then(|full| full.into_os_string().into_string().ok());
    let source = AssetSourceBuilder::platform_default(
        &full.ok_or_else(|| Error::Folder(folder.into()))?,
        None,
    );
    app.register_asset_source(format!("content{number}"), source);
    Ok(format!("content{number}://"))
}

fn assemble(arguments: Arguments) -> Result<App, Error> {
    let Arguments {
        content,
        map,
        slot,
        saves,
        host,
        join,
        secret,
        headless,
        size,
        screenshot,
        trace,
    } = arguments;
    let mut app = App::new();
    let mut plugin = match content.is_empty() {
        true => HullwrightPlugin::default().with_pack(campaign_pack()),
        false => HullwrightPlugin::empty().with_loading_screen(),
    };
    for (number, folder) in content.iter().enumerate() {
        plugin = plugin.with_folder(mount(&mut app, number, folder)?);
    }
    plugin = plugin.with_pack(players_pack());

    // The game has no assets but its content, so the usual folder is not there to be watched.
    let nothing = bevy::asset::io::memory::MemoryAssetReader::default();
    app.register_asset_source(
        bevy::asset::io::AssetSourceId::Default,
        AssetSourceBuilder::new(move || Box::new(nothing.clone())),
    );
    let assets = AssetPlugin {
        watch_for_changes_override: Some(true),
        meta_check: bevy::asset::AssetMetaCheck::Never,
        ..default()
    };
    let log = LogPlugin {
        level: Level::WARN,
        filter: "off,bevy_hullwright=warn,bevy_render=error,bevy_ecs=error".into(),
        ..default()
    };
    if headless {
        let runner = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60);
        app.add_plugins((
            MinimalPlugins.set(runner),
            log,
            assets,
            TerminalCtrlCHandlerPlugin,
            console::plugin,
        ));
    } else {
        explain_missing_graphics(&mut app);
        let window = Window {
            title: "Shipyard".into(),
            resolution: WindowResolution::new(size[0], size[1]),
            ..default()
        };
        let windows = WindowPlugin { primary_window: Some(window), ..default() };
        app.add_plugins(
            DefaultPlugins.set(windows).set(log).set(assets).set(ImagePlugin::default_nearest()),
        );
        ui::add(&mut app, trace, screenshot);
    }

    if let Some(address) = join {
        app.add_plugins(plugin.without_simulation());
        link::join(&mut app, resolve(&address)?, secret);
    } else {
        let saves = || {
            saves.map_or_else(
                || Saves::of_game("hullwright-shipyard"),
                |folder| Ok(Saves::in_folder(folder)),
            )
        };
        let store = content.is_empty().then(|| saves()?.open(Slot(slot))).transpose()?;
        app.add_plugins(plugin);
        link::serve(
            &mut app,
            store,
            map,
            host.map(|address| listen(&address, secret)).transpose()?,
        );
    }
    Ok(app)
}

/// Bevy panics if there is no display or no graphics, and has nothing else to panic over before the first schedule.
fn explain_missing_graphics(app: &mut App) {
    static HAS_STARTED: AtomicBool = AtomicBool::new(false);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_STARTED.load(Ordering::Relaxed) {
            return usual(panic);
        }
        let is_graphics = panic
            .location()
            .is_some_and(|at| ["bevy_render", "wgpu"].iter().any(|name| at.file().contains(name)));
        let lack = if is_graphics { "usable graphics" } else { "display" };
        eprintln!(
            "error: there is no {lack} here; `hullwright run` shows the engine without a window"
        );
        std::process::exit(2);
    }));
    app.add_systems(
        PreStartup,
        (|| HAS_STARTED.store(true, Ordering::Relaxed)).before(HullwrightSystems::Content),
    );
}
