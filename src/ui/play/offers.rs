//! Offering a newer reading of the puzzle, or the game from before it was corrected.

use super::checker::Checker;
use super::{Play, Said};
use crate::coach::worker::{Lane, Wake};
use crate::english::listed;
use crate::puzzle::Puzzle;
use crate::store::short_link::Fetch;
use crate::store::source::SourceError;
use crate::store::{Home, NewReading, Offer};
use crate::ui::boards::Boards;
use crate::ui::commands::{Command, Keymap};
use crate::ui::screen::Context;
use crate::ui::widgets::Notice;

const UNCHANGED: &str = "The link has nothing new for this game.";

type Outcome = Result<Option<NewReading>, SourceError>;

/// The offer that is open, if any, and the background job that may bring one.
pub struct Offers {
    offer: Option<Offer>,
    /// The thread that is reading the link again, and whether it was asked to fetch it too.
    rereading: Option<(Lane<Outcome>, Fetch)>,
    is_announced: bool,
    wake: Wake,
    home: Home,
}

impl Offers {
    pub fn new(offer: Option<Offer>, context: &Context) -> Self {
        let (wake, home) = (Wake::clone(&context.wake), context.home.clone());
        Self { offer, rereading: None, is_announced: false, wake, home }
    }

    pub fn has_earlier_game(&self) -> bool {
        matches!(self.offer, Some(Offer::EarlierGame(_)))
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn is_busy(&self) -> bool {
        self.rereading.is_some()
    }
}

impl Play {
    /// Looks for a newer reading while play goes on. Returns whether there is a link to read.
    pub(super) fn reread(&mut self, fetch: Fetch) -> bool {
        let Some(rereading) = self.saver.rereading(&self.game, &self.offers.home) else {
            return false;
        };
        let mut lane = Lane::new(&self.offers.wake);
        lane.ask(move |_| rereading.run(fetch));
        self.offers.rereading = Some((lane, fetch));
        true
    }

    pub(super) fn announce_offer(&mut self, keymap: &Keymap) {
        let offers = &mut self.offers;
        let answer =
            offers.rereading.as_mut().and_then(|(lane, fetch)| Some((lane.answer()?, *fetch)));
        offers.rereading.take_if(|_| answer.is_some());
        match answer {
            Some((Ok(Some(reading)), _)) => {
                (offers.offer, offers.is_announced) = (Some(Offer::Reading(reading)), false);
            }
            Some((Ok(None), Fetch::Afresh)) => self.notice = Some(Notice::plain(UNCHANGED)),
            Some((Err(error), Fetch::Afresh)) => self.panel.notices.push(error.to_string()),
            _ => {}
        }
        let Some(Offer::Reading(reading)) = &offers.offer else { return };
        if reading.is_taught_anew {
            self.accept_offer();
            self.notice =
                Some(Notice::good("The taught rules have changed; your game is as it was."));
        } else if !std::mem::replace(&mut offers.is_announced, true) {
            let key = keymap.label(Command::Reread);
            let news = match reading.is_corrected {
                true => "The setter has changed this puzzle".to_owned(),
                false => {
                    format!("A better reading {}", gains(self.game.original(), &reading.puzzle))
                }
            };
            self.notice = Some(Notice::prompt(format!("{news}: {key} takes it.")));
            self.panel.offer = Some(format!("{news}. Your marks, history and clock come along."));
        }
    }

    /// Takes the reading that is on offer, or else looks for one.
    pub(super) fn take_reading(&mut self) -> Said {
        Some(if matches!(self.offers.offer, Some(Offer::Reading(_))) {
            self.accept_offer();
            Notice::good("The puzzle is read afresh, and your game is as it was.")
        } else if self.reread(Fetch::Afresh) {
            Notice::quiet("Reading the link afresh…")
        } else {
            Notice::refusal("this game has no link to read again")
        })
    }

    pub(super) fn accept_offer(&mut self) {
        if let Some(offer) = self.offers.offer.take() {
            self.accept(offer);
        }
    }

    /// Moves the game as `offer` says, and drops any other offer, which is then out of date.
    pub(super) fn accept(&mut self, offer: Offer) {
        (self.offers.offer, self.offers.rereading) = (None, None);
        offer.accept(&mut self.game, &mut self.saver);
        self.checker = Checker::new(&self.game, &self.offers.wake);
        self.board = Boards::new(self.game.puzzle());
        self.panel.close_cards();
    }
}

/// How two readings differ, in words that give away nothing under fog.
fn gains(old: &Puzzle, new: &Puzzle) -> String {
    let has_more = |a: &Puzzle, b: &Puzzle| {
        a.clues.iter().any(|clue| b.clues.iter().all(|other| other.kind.name != clue.kind.name))
            || a.clues.len() > b.clues.len()
    };
    let gains = [
        (has_more(new, old) || new.unchecked.len() < old.unchecked.len(), "checks more rules"),
        (has_more(old, new), "drops a doubtful rule"),
        (new.artwork.len() > old.artwork.len(), "has the setter's own picture"),
    ];
    let gains: Vec<&str> = gains.iter().filter(|gain| gain.0).map(|gain| gain.1).collect();
    if gains.is_empty() { "corrects some details".to_owned() } else { listed(gains, "and") }
}
