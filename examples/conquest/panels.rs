//! The help at the top of the window and the buttons at the bottom. Both wrap to its width.

use macroquad::prelude::*;

use crate::{
    game::VICTORY,
    session::{Command, Session},
};

const FONT_SIZE: u16 = 17;
const LINE: f32 = 22.0;
const MARGIN: f32 = 6.0;
const INK: Color = Color::from_hex(0xece4cf);
const ALERT: Color = Color::from_hex(0xffb870);

type Button = (Command, &'static [KeyCode], &'static str);

pub struct Panels {
    top: Rect,
    bottom: Rect,
    /// Where the map goes. It does not move as the help changes.
    pub room: Rect,
    lines: Vec<(String, Color)>,
    buttons: Vec<(Button, Rect)>,
}

impl Panels {
    pub fn lay_out(session: &Session) -> Self {
        let (width, height) = (screen_width(), screen_height());
        let wrapped = |(text, color): (String, Color)| {
            let text = wrap_text(&text, None, FONT_SIZE, 1.0, width - 2.0 * MARGIN);
            Vec::from_iter(text.lines().map(|line| (line.to_owned(), color)))
        };
        let lines = Vec::from_iter([(status(session), INK), advice(session)].into_iter().flat_map(wrapped));

        let (mut placed, mut pen) = (Vec::new(), Vec2::splat(MARGIN));
        for button in buttons(session) {
            let size = vec2(measure_text(button.2, None, FONT_SIZE, 1.0).width + 2.0 * MARGIN, LINE + 4.0);
            if pen.x + size.x > width {
                pen = vec2(MARGIN, pen.y + size.y + MARGIN);
            }
            placed.push((button, Rect::new(pen.x, pen.y, size.x, size.y)));
            pen.x += size.x + MARGIN;
        }
        let depth = pen.y + LINE + 4.0 + MARGIN;
        Self {
            top: Rect::new(0.0, 0.0, width, lines.len() as f32 * LINE + MARGIN),
            bottom: Rect::new(0.0, height - depth, width, depth),
            room: Rect::new(0.0, 2.0 * LINE, width, height - 4.0 * LINE),
            buttons: placed.into_iter().map(|(button, at)| (button, at.offset(Vec2::Y * (height - depth)))).collect(),
            lines,
        }
    }

    pub fn rectangles(&self) -> [Rect; 2] {
        [self.top, self.bottom]
    }

    pub fn cover(&self, cursor: Vec2) -> bool {
        self.top.contains(cursor) || self.bottom.contains(cursor)
    }

    /// The button that was clicked in this frame, or whose key was pressed.
    pub fn command(&self) -> Option<Command> {
        self.buttons.iter().find_map(|((command, keys, _), at)| {
            let is_clicked = is_mouse_button_pressed(MouseButton::Left) && at.contains(mouse_position().into());
            (is_clicked || keys.iter().any(|&key| is_key_pressed(key))).then_some(*command)
        })
    }

    pub fn draw(&self) {
        for panel in self.rectangles() {
            draw_rectangle(panel.x, panel.y, panel.w, panel.h, Color::from_rgba(12, 16, 22, 230));
        }
        for (row, (line, color)) in self.lines.iter().enumerate() {
            draw_text(line, MARGIN, (row + 1) as f32 * LINE - 3.0, FONT_SIZE.into(), *color);
        }
        for ((.., label), at) in &self.buttons {
            let shade = if at.contains(mouse_position().into()) { 0x4a5a70 } else { 0x303b4a };
            draw_rectangle(at.x, at.y, at.w, at.h, Color::from_hex(shade));
            draw_text(label, (at.x + MARGIN).round(), at.y + LINE - 4.0, FONT_SIZE.into(), INK);
        }
    }
}

fn buttons(session: &Session) -> Vec<Button> {
    if session.question.is_some() {
        // No comes first: in a narrow window that is where Restart was, under a double click.
        return vec![
            (Command::No, &[KeyCode::N, KeyCode::Escape], "No, go on (N)"),
            (Command::Yes, &[KeyCode::Y], "Yes (Y)"),
        ];
    }
    vec![
        (Command::Pause, &[KeyCode::Space], if session.is_paused { "Play (Space)" } else { "Pause (Space)" }),
        (Command::Halt, &[KeyCode::H], "Halt (H)"),
        (Command::DeJure, &[KeyCode::D], if session.duchies.is_some() { "Realms (D)" } else { "De jure (D)" }),
        (Command::Save, &[KeyCode::S], "Save (S)"),
        (Command::Load, &[KeyCode::L], "Load (L)"),
        (Command::Restart, &[KeyCode::R], "Restart (R)"),
    ]
}

fn status(Session { game, is_paused, .. }: &Session) -> String {
    let (share, goal) = ((100.0 * game.share_of(game.player)).floor(), 100.0 * VICTORY);
    let pause = if *is_paused { " Paused." } else { "" };
    let realm =
        game.countries().into_iter().filter(|&other| other != game.player && game.are_friends(other, game.player));
    let vassals = Vec::from_iter(realm.map(|vassal| game.name(vassal))).join(", ");
    let vassals = if vassals.is_empty() { vassals } else { format!(", with {vassals} under you") };
    format!("You rule {}{vassals}: {share}% of the land. {goal:.0}% wins.{pause}", game.name(game.player))
}

/// The one thing that the player most needs to know.
fn advice(session: &Session) -> (String, Color) {
    let game = &session.game;
    let alert = match (session.question, &session.notice, game.winner()) {
        (Some(Command::Load), ..) => "Give up this game and load the saved one? Y or N.".into(),
        (Some(_), ..) => "Give up this game and start again? Y or N.".into(),
        (_, Some((notice, _)), _) => notice.clone(),
        (.., Some(winner)) if winner == game.player => "You have won. R starts again.".into(),
        (.., Some(winner)) => format!("{} has won. R starts again.", game.name(winner)),
        _ if game.is_over() => "You have lost. R starts again.".into(),
        _ => match game.restless_vassal().filter(|_| session.chosen().is_none()) {
            Some(vassal) => format!("{} has outgrown you, and may rebel. Take more land yourself.", game.name(vassal)),
            None => return (help(session).into(), INK),
        },
    };
    (alert, ALERT)
}

fn help(session: &Session) -> &'static str {
    let game = &session.game;
    if session.chosen().is_some() {
        "Click a province inside the yellow outline to march there. Dashed lines are crossings."
    } else if session.duchies.is_some() {
        "These are the duchies by right, whoever holds them now. D shows the realms again."
    } else if session.is_paused && game.armies.iter().any(|army| army.country == game.player && army.steps_left() > 0) {
        "Your orders are given. Press Space to play."
    } else {
        "Click an army ringed in white to order it. Grey rings are your vassals' armies, which lead themselves."
    }
}
