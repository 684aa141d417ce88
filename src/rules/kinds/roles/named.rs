//! Clues that name a cell's role.

use itertools::Itertools;

use super::basic::{Basic, RING_ROLES};
use super::bid::is_chosen;
use super::special::{BUILT_IN, Special};
use crate::english::capitalised;
use crate::formula::Truth;
use crate::grid::Grid;
use crate::rules::kinds::wording::caption;
use crate::rules::rulebook::ValueReason;
use crate::rules::{
    Clue, ClueError, CluePart, Corner, Field, FieldType, Figure, Footprint, Kind, Needs, Rule,
    Statement,
};
use crate::spelling::suggest;

pub fn kind() -> Kind {
    Kind::new("role", "role clue", Footprint::OneCell, Named)
        .needs(Needs::Regions)
        .required("role", FieldType::Name)
        .meaning("\"none\", \"farmer\", \"merchant\", \"diplomat\", or the special role")
        .invented(|sketcher| {
            let (bare, roles) =
                (sketcher.bare(), ["none", "farmer", "merchant", "diplomat", "bishop"]);
            roles.map(|role| bare.clone().with("role", Field::Text(role.to_owned()))).into()
        })
}

struct Named;

fn role_of(clue: &Clue) -> String {
    clue.text("role").unwrap_or_default().to_owned()
}

fn basic_factor(role: &str) -> Option<i64> {
    let named = RING_ROLES.iter().find(|known| known.title.eq_ignore_ascii_case(role));
    named.map(|known| known.factor).or((role == "none").then_some(1))
}

/// The letter that shows a role. A file's own role has two, to tell it from the built-in ones.
fn initials(role: &str) -> String {
    match role {
        "none" => "-".to_owned(),
        _ if basic_factor(role).is_some() || BUILT_IN.contains(&role) => {
            capitalised(role)[..1].into()
        }
        _ => capitalised(role).chars().take(2).collect(),
    }
}

/// The words to follow "must" for a cell with the role: "be a Farmer".
pub fn predicate(role: &str) -> String {
    match basic_factor(role) {
        Some(1) => "have no role".to_owned(),
        Some(_) => format!("be a {}", capitalised(role)),
        None => format!("be its region's {}", capitalised(role)),
    }
}

fn vet_role(role: &str, special: Option<&str>) -> Result<(), ClueError> {
    let basic = RING_ROLES.map(|known| known.title.to_lowercase());
    let known = ["none"].into_iter().chain(basic.iter().map(String::as_str)).chain(BUILT_IN);
    let known = known.chain(special).unique().collect_vec();
    if known.contains(&role) {
        return Ok(());
    }
    let (choices, nearest) = (known.join("\", \""), suggest(role, known));
    Err(CluePart::Field("role".into())
        .error(format!("`role` must be one of \"{choices}\"{nearest}")))
}

impl Rule for Named {
    fn text(&self, clue: &Clue, _: &Grid) -> Vec<String> {
        let role = role_of(clue);
        vec![format!(
            "A cell with {} at its bottom left must {}.",
            initials(&role),
            predicate(&role)
        )]
    }

    fn state(&self, clue: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let (cell, role) = (clue.cells[0], role_of(clue));
        let roles = s.clues().iter().find(|other| other.kind.name == "roles");
        // A mistake in the `roles` rule has been reported already.
        let special = roles.and_then(|roles| Special::of(roles).ok()).flatten();
        let special = special.as_ref().map(Special::name);
        vet_role(&role, special)?;
        let demand = format!("{cell} must {}", predicate(&role));
        caption(s, &[cell], format!("Must {}", predicate(&role)));

        let election = special.and_then(|name| s.layer_named(name));
        let is_special = election.map_or(Truth::FALSE, |election| is_chosen(s, election, cell));
        let (basic, factor) = (Basic::new(s, cell), basic_factor(&role));
        let is_in_play = roles.is_some() && (factor.is_some() || special == Some(&role));
        let holds = match factor {
            _ if !is_in_play => (role == "none").into(),
            Some(factor) => {
                let is_basic = s.equal(basic.factor, factor);
                s.all([is_basic, !is_special])
            }
            None => is_special,
        };
        let reason = s.value_reason(cell).filter(|_| is_in_play);
        s.require(holds, &[cell], move |e| {
            let objection = |why: &ValueReason| {
                factor.and_then(|f| basic.objection(f, e)).unwrap_or_else(|| why(None, e))
            };
            let why = reason.as_ref().map_or("the puzzle has no such role".to_owned(), objection);
            format!("{demand}, but {why}")
        });
        Ok(())
    }

    fn figures(&self, clue: &Clue) -> Vec<Figure> {
        let text = initials(&role_of(clue));
        vec![Figure::CornerText { cell: clue.cells[0], corner: Corner::BottomLeft, text }]
    }
}
