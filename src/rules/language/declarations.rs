//! A file's own functions and layers, and the check that an expression's names mean something.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::syntax::{Argument, Clause, Expr, ExprForm, Lambda, Name, parse};
use super::vocabulary::{Predefined, Signature};
use super::{Mistake, Site, limits};
use crate::grid::{Layer, On};
use crate::spelling::suggest;

/// The layers that built-in kinds bring to a puzzle, and their places. A file's own rules can read
/// one only if the file declares it.
const LAYERS_OF_KINDS: [(&str, &str); 5] = [
    ("shaded", "cells"),
    ("track", "sides"),
    ("doubled", "cells"),
    ("negated", "cells"),
    ("modified", "cells"),
];

/// A file's own functions and layers. They shadow built-in names, so that adding a name to the
/// language cannot change what a file means.
#[derive(Debug, Default)]
pub struct Declarations {
    pub functions: BTreeMap<Name, Arc<Lambda>>,
    pub layers: BTreeMap<Name, Layer>,
}

/// The free names of an expression, each with the site of its first use.
pub type Mentions = BTreeMap<Name, Site>;

impl Declarations {
    /// Parses and checks an expression in which `variables` are bound.
    pub fn expression(&self, text: &str, site: &Site, variables: &[Name]) -> Result<Expr, Mistake> {
        let expr = parse(text, site)?;
        self.mentions(&expr, variables)?;
        Ok(expr)
    }

    /// An expression's free names. Refuses unknown names, and calls with the wrong arguments.
    pub fn mentions(&self, expr: &Expr, variables: &[Name]) -> Result<Mentions, Mistake> {
        let mut check =
            Check { declarations: self, variables, bound: Vec::new(), found: Mentions::new() };
        check.visit(expr)?;
        Ok(check.found)
    }

    /// Checks every function, and that none is recursive, even indirectly.
    pub fn vet(&self) -> Result<(), Mistake> {
        let mut calls = BTreeMap::new();
        for (name, function) in &self.functions {
            let mut mentions = self.mentions(&function.body, &function.parameters)?;
            mentions.retain(|name, _| !function.parameters.contains(name));
            calls.insert(&**name, mentions);
        }
        let mut cleared = BTreeSet::new();
        calls.keys().try_for_each(|name| follow(&calls, &mut vec![name], &mut cleared))
    }

    fn signature(&self, name: &str) -> Option<Signature<'static>> {
        if let Some(function) = self.functions.get(name) {
            return Some(Signature::exactly(function.parameters.len()));
        }
        if let Some(layer) = self.layers.get(name) {
            return Some(Signature::exactly(layer.on.arity()));
        }
        match Predefined::named(name) {
            Some(Predefined::Function(builtin)) => Some(builtin.signature()),
            _ => None,
        }
    }
}

/// Follows the calls of the last function on `trail`, refusing cycles and chains that are too long.
/// `cleared` holds the functions that have passed already.
fn follow<'a>(
    calls: &'a BTreeMap<&str, Mentions>,
    trail: &mut Vec<&'a str>,
    cleared: &mut BTreeSet<&'a str>,
) -> Result<(), Mistake> {
    let caller = trail[trail.len() - 1];
    let Some(callees) = calls.get(caller).filter(|_| !cleared.contains(caller)) else {
        return Ok(());
    };
    for (callee, site) in callees {
        if let Some(start) = trail.iter().position(|name| *name == &**callee) {
            let circle = trail[start..].join("` calls `");
            let message = format!("recursion is not allowed: `{circle}` calls `{callee}`");
            return Err(site.mistake(message));
        }
        if trail.len() == limits::CALL_DEPTH {
            let limit = limits::CALL_DEPTH;
            return Err(site.mistake(format!("calls are nested too deeply; the limit is {limit}")));
        }
        trail.push(callee);
        follow(calls, trail, cleared)?;
        trail.pop();
    }
    cleared.insert(caller);
    Ok(())
}

struct Check<'a> {
    declarations: &'a Declarations,
    variables: &'a [Name],
    /// The variables of the loops and lambdas around the node in hand.
    bound: Vec<Name>,
    found: Mentions,
}

impl Check<'_> {
    fn visit(&mut self, expr: &Expr) -> Result<(), Mistake> {
        let outside = self.bound.len();
        match &expr.form {
            ExprForm::Name(name) => self.name(name, &expr.site)?,
            ExprForm::Lambda(lambda) => {
                self.bound.extend_from_slice(&lambda.parameters);
                self.visit(&lambda.body)?;
            }
            ExprForm::Comprehension(loops) => {
                self.visit(&loops.source)?;
                self.bound.extend(loops.pattern.names());
                for clause in &loops.clauses {
                    let (Clause::For(_, inner) | Clause::If(inner)) = clause;
                    self.visit(inner)?;
                    if let Clause::For(pattern, _) = clause {
                        self.bound.extend(pattern.names());
                    }
                }
                self.visit(&loops.element)?;
            }
            form => {
                expr.children().into_iter().try_for_each(|child| self.visit(child))?;
                if let ExprForm::Call(callee, arguments) = form {
                    self.call(callee, arguments).map_err(|message| expr.site.mistake(message))?;
                }
            }
        }
        self.bound.truncate(outside);
        Ok(())
    }

    fn name(&mut self, name: &Name, site: &Site) -> Result<(), Mistake> {
        if self.bound.contains(name) {
            return Ok(());
        }
        let Declarations { functions, layers } = self.declarations;
        let is_known = self.variables.contains(name)
            || functions.contains_key(name)
            || layers.contains_key(name)
            || Predefined::named(name).is_some();
        if !is_known {
            let own = self.bound.iter().chain(self.variables).chain(functions.keys());
            let known = own.chain(layers.keys()).map(|name| &**name).chain(Predefined::names());
            let nearest = match LAYERS_OF_KINDS.iter().find(|(layer, _)| *layer == &**name) {
                Some((_, on)) => format!("; to read it, add [layer.{name}] with on = \"{on}\""),
                None => suggest(name, known.chain(["True", "False"])),
            };
            return Err(site.mistake(format!("unknown name `{name}`{nearest}")));
        }
        self.found.entry(Arc::clone(name)).or_insert_with(|| site.clone());
        Ok(())
    }

    fn call(&self, callee: &Expr, arguments: &[Argument]) -> Result<(), String> {
        let ExprForm::Name(name) = &callee.form else { return Ok(()) };
        if self.bound.contains(name) || self.variables.contains(name) {
            return Ok(());
        }
        let signature = self.declarations.signature(name);
        let signature = signature.ok_or_else(|| format!("`{name}` is not a function"))?;
        if arguments.iter().any(|argument| matches!(argument.value.form, ExprForm::Spread(_))) {
            return Ok(());
        }
        let keywords = arguments.iter().filter_map(|argument| argument.keyword.as_deref());
        let admitted = signature.admit(name, arguments.len() - keywords.clone().count(), keywords);
        admitted.map_err(|refusal| match self.declarations.layers.get(name).map(|layer| layer.on) {
            Some(On::Cells) => format!("{refusal}; it is a layer on cells"),
            Some(On::Sides | On::Steps) => format!("{refusal}; it is a layer on pairs of cells"),
            Some(On::Grid) => format!("{refusal}; it is one number for the whole grid"),
            None => refusal,
        })
    }
}
