//! What the player's clicks and keys do. It needs no window.

use marchland::{Groups, Map, ProvinceId, Style};

use crate::{Result, army::Army, computer, game::Game, saves::Slot};

/// How many of the game's seconds pass in a real one.
const SPEED: f32 = 0.6;
const NOTICE_SECONDS: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Pause,
    Halt,
    DeJure,
    Save,
    Load,
    Restart,
    Yes,
    No,
}

pub struct Session {
    pub game: Game,
    /// The map as its file has it.
    file: Map,
    slot: Slot,
    /// The number of the army that the next click sends somewhere.
    chosen: Option<u32>,
    pub is_paused: bool,
    /// In the de jure mode, the duchies, whoever holds them.
    pub duchies: Option<Groups>,
    /// A command that would throw this game away, and so waits for a yes.
    pub question: Option<Command>,
    /// What the player is being told, and for how many more seconds.
    pub notice: Option<(String, f32)>,
}

impl Session {
    pub fn new(file: Map, slot: Slot) -> Result<Self> {
        let game = Game::new(file.clone())?;
        Ok(Self { game, file, slot, chosen: None, is_paused: true, duchies: None, question: None, notice: None })
    }

    pub fn chosen(&self) -> Option<&Army> {
        self.game.armies.iter().find(|army| Some(army.number) == self.chosen)
    }

    /// A click on one of the player's armies, or else on the ground. An order lets go of the army, and a click that is
    /// no order changes no route, so a stray one does no harm.
    pub fn click(&mut self, army: Option<u32>, province: Option<ProvinceId>) {
        if self.question.is_some() || self.game.is_over() {
            return;
        }
        self.notice = None;
        if let Some(chosen) = self.chosen().filter(|_| army.is_none()) {
            match province.and_then(|province| self.game.reach(chosen).remove(&province)) {
                Some(_) if province == Some(chosen.province) && chosen.bound_for == chosen.province => {}
                Some(route) => self.change_chosen(|army| army.route = route),
                None => self.tell("That is out of reach, so the army keeps its orders.".into()),
            }
        }
        self.chosen = army;
    }

    fn change_chosen(&mut self, change: impl FnOnce(&mut Army)) {
        if let Some(army) = self.game.armies.iter_mut().find(|army| Some(army.number) == self.chosen) {
            change(army);
        }
    }

    pub fn obey(&mut self, command: Command) {
        if let Err(error) = self.try_to(command) {
            self.tell(format!("That did not work: {error}."));
        }
    }

    fn try_to(&mut self, command: Command) -> Result<()> {
        match (command, self.question.take()) {
            (Command::Pause, _) => self.is_paused ^= true,
            (Command::Halt, _) if self.chosen().is_none() => self.tell("First click the army to halt.".into()),
            (Command::Halt, _) => self.change_chosen(|army| army.route.clear()),
            (Command::DeJure, _) if self.duchies.is_some() => self.duchies = None,
            (Command::DeJure, _) => self.duchies = Some(duchies(&self.game.map)?),
            (Command::Save, _) => {
                let place = self.slot.write(self.game.save()?)?;
                self.tell(format!("Saved {place}."));
            }
            (Command::Load, _) => self.question = self.slot.read().map(|_| Some(command))?,
            (Command::Restart, _) => self.question = Some(command),
            (Command::Yes, Some(Command::Load)) => {
                self.begin(Game::load(self.file.clone(), &self.slot.read()?)?);
                self.tell("Loaded.".into());
            }
            (Command::Yes, Some(_)) => self.begin(Game::new(self.file.clone())?),
            (Command::Yes | Command::No, _) => {}
        }
        Ok(())
    }

    fn begin(&mut self, game: Game) {
        (self.game, self.chosen, self.is_paused, self.notice) = (game, None, true, None);
    }

    pub fn reload(&mut self, edited: marchland::Result<Map>) {
        match edited.map_err(Into::into).and_then(|edited| self.game.reload(edited.clone()).map(|()| edited)) {
            Ok(edited) => {
                self.duchies = self.duchies.take().and_then(|_| duchies(&edited).ok());
                self.file = edited;
            }
            Err(error) => {
                eprintln!("{error}");
                self.tell("The edited map cannot be used. The terminal says why.".into());
            }
        }
    }

    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        if !self.is_paused && self.question.is_none() && !self.game.is_over() {
            computer::give_orders(&mut self.game);
            self.game.advance(SPEED * seconds)?;
        }
        self.notice = self.notice.take().map(|(text, left)| (text, left - seconds)).filter(|(_, left)| *left > 0.0);
        let news = std::mem::take(&mut self.game.news);
        if !news.is_empty() {
            self.tell(news.join(" "));
        }
        Ok(())
    }

    fn tell(&mut self, text: String) {
        self.notice = Some((text, NOTICE_SECONDS));
    }
}

fn duchies(map: &Map) -> marchland::Result<Groups> {
    Groups::by_attribute(map, "region", &Style::default())
}
