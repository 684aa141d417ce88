//! How clues of a file's own kind are meant to be placed. Such a kind declares no shape and no
//! fields, so they are read from its look and from what its expressions ask of `clue`.

use std::collections::BTreeSet;

use super::kind::DefinedRule;
use super::syntax::{Expr, ExprForm};
use crate::rules::{FieldSpec, FieldType, Footprint, Usage};

impl DefinedRule {
    pub(super) fn implied_usage(&self) -> Usage {
        let mut names = self.fields_read();
        let has_cells = names.remove("cells");
        let unseen = if has_cells { Footprint::Free } else { Footprint::WholeGrid };
        let field = |name: &str| FieldSpec {
            name: name.to_owned(),
            of: FieldType::Integer,
            required: !self.defaults.contains_key(name),
            meaning: None,
        };
        let fields = names.into_iter().map(field).collect();
        Usage { footprint: self.look.footprint().unwrap_or(unseen), fields }
    }

    /// Each `clue.NAME` in the rule's conditions and value, and in the functions that they call.
    fn fields_read(&self) -> BTreeSet<&str> {
        let conditions = self.conditions.iter().map(|condition| &condition.require);
        let mut unread: Vec<&Expr> = conditions.chain(&self.value).collect();
        let (mut fields, mut called) = (BTreeSet::new(), BTreeSet::new());
        while let Some(root) = unread.pop() {
            for expr in root.descendants() {
                match &expr.form {
                    ExprForm::Field(owner, name) => {
                        let is_clue = matches!(&owner.form, ExprForm::Name(it) if &**it == "clue");
                        fields.extend(is_clue.then_some(&**name));
                    }
                    ExprForm::Name(name) if called.insert(name) => {
                        unread.extend(self.declarations.functions.get(name).map(|it| &it.body));
                    }
                    _ => {}
                }
            }
        }
        fields
    }
}
