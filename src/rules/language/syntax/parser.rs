//! Python's grammar for the expressions that the language has.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::lexer::{Token, tokens};
use super::{
    Argument, Arithmetic, Clause, Comparison, Comprehension, Connective, Expr, ExprForm, Lambda,
    LoopTarget, Name, Sequence,
};
use crate::rules::language::{Mistake, Site, limits};

type Parsed<T = Expr> = Result<T, Mistake>;

/// Parses the string `text`, which stands at `site`.
pub fn parse(text: &str, site: &Site) -> Parsed {
    parse_part(text, 0..text.len(), site)
}

pub(super) fn parse_part(text: &str, bytes: Range<usize>, site: &Site) -> Parsed {
    if text.len() > limits::LENGTH {
        let (length, limit) = (text.len(), limits::LENGTH);
        let message = format!("this is too long: {length} characters, and the limit is {limit}");
        return Err(site.bytes(0..0).mistake(message));
    }
    let tokens = tokens(text, bytes, site)?;
    let mut parser = Parser { text, site, tokens, next: 0, nesting: 0 };
    let expr = parser.expression()?;
    match parser.peek() {
        Token::End => Ok(expr),
        Token::Symbol("for") => Err(parser.mistake("a loop needs brackets, as in `all(… for …)`")),
        _ => Err(parser.expected("an operator")),
    }
}

struct Parser<'a> {
    text: &'a str,
    site: &'a Site,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    nesting: usize,
}

/// Operators, from the loosest to the tightest.
impl Parser<'_> {
    fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            let start = parser.next;
            if parser.eat("lambda") {
                return parser.lambda(start);
            }
            let then = parser.disjunction()?;
            if !parser.eat("if") {
                return Ok(then);
            }
            let test = parser.disjunction()?.into();
            parser.expect("else")?;
            let otherwise = parser.expression()?.into();
            Ok(parser.node(start, ExprForm::If { test, then: then.into(), otherwise }))
        })
    }

    fn lambda(&mut self, start: usize) -> Parsed {
        let parameters = self.separated(":", Self::name)?;
        if !parameters.iter().all_unique() {
            return Err(self.site_from(start).mistake("two parameters have the same name"));
        }
        let body = self.expression()?;
        Ok(self.node(start, ExprForm::Lambda(Arc::new(Lambda { parameters, body }))))
    }

    fn disjunction(&mut self) -> Parsed {
        self.logic("or", Connective::Or, |p| p.logic("and", Connective::And, Self::negation))
    }

    fn logic(&mut self, word: &str, how: Connective, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.next;
        let mut operands = vec![operand(self)?];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(match operands.len() {
            1 => operands.remove(0),
            _ => self.node(start, ExprForm::Logic(how, operands)),
        })
    }

    fn negation(&mut self) -> Parsed {
        let start = self.next;
        if self.eat("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.node(start, ExprForm::Not(operand.into())));
        }
        self.chain(Self::comparator, Self::sum, ExprForm::Comparison)
    }

    fn comparator(&mut self) -> Option<Comparison> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, In, Less, NotIn, Unequal};
        if self.peek() == Token::Symbol("not") && self.peek_second() == Token::Symbol("in") {
            self.next += 2;
            return Some(NotIn);
        }
        self.one_of(&[("==", Equal), ("!=", Unequal), ("<", Less), ("<=", AtMost)])
            .or_else(|| self.one_of(&[(">", Greater), (">=", AtLeast), ("in", In)]))
    }

    fn sum(&mut self) -> Parsed {
        use Arithmetic::{Minus, Plus};
        self.chain(|p| p.one_of(&[("+", Plus), ("-", Minus)]), Self::product, ExprForm::Arithmetic)
    }

    fn product(&mut self) -> Parsed {
        use Arithmetic::{Quotient, Remainder, Times};
        let operator = |p: &mut Self| p.one_of(&[("*", Times), ("//", Quotient), ("%", Remainder)]);
        self.chain(operator, Self::signed, ExprForm::Arithmetic)
    }

    fn chain<Op>(
        &mut self,
        operator: fn(&mut Self) -> Option<Op>,
        operand: fn(&mut Self) -> Parsed,
        form: fn(Box<Expr>, Vec<(Op, Expr)>) -> ExprForm,
    ) -> Parsed {
        let start = self.next;
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(op) = operator(self) {
            rest.push((op, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.node(start, form(first.into(), rest)) })
    }

    fn signed(&mut self) -> Parsed {
        let start = self.next;
        if let Some(sign) = self.one_of(&[("-", -1), ("+", 1)]) {
            let operand = self.nested(Self::signed)?;
            return Ok(self.node(start, ExprForm::Signed(sign, operand.into())));
        }
        let atom = self.atom()?;
        self.suffixes(start, atom)
    }

    fn suffixes(&mut self, start: usize, subject: Expr) -> Parsed {
        let form = if self.eat(".") {
            ExprForm::Field(subject.into(), self.name()?)
        } else if self.eat("(") {
            ExprForm::Call(subject.into(), self.separated(")", Self::argument)?)
        } else if self.eat("[") {
            self.subscript(subject.into())?
        } else {
            return Ok(subject);
        };
        let subject = self.node(start, form);
        self.nested(|parser| parser.suffixes(start, subject))
    }
}

/// What stands in brackets.
impl Parser<'_> {
    fn atom(&mut self) -> Parsed {
        let start = self.next;
        let form = match self.peek() {
            Token::Integer(number) => ExprForm::Integer(number),
            Token::Name(name) => ExprForm::Name(name.into()),
            Token::Symbol(flag @ ("True" | "False")) => ExprForm::Flag(flag == "True"),
            Token::Symbol("(") => return self.bracketed(")", Sequence::Tuple),
            Token::Symbol("[") => return self.bracketed("]", Sequence::List),
            _ => return Err(self.expected("a number, a name or a bracket")),
        };
        self.next += 1;
        Ok(self.node(start, form))
    }

    fn bracketed(&mut self, close: &str, sequence: Sequence) -> Parsed {
        let start = self.next;
        self.next += 1;
        if self.eat(close) {
            return Ok(self.node(start, ExprForm::Display(sequence, Vec::new())));
        }
        let is_round = sequence == Sequence::Tuple;
        let first = self.member()?;
        let is_single = !matches!(first.form, ExprForm::Spread(_));
        if is_single && self.eat("for") {
            let form = self.loops(if is_round { Sequence::Generator } else { sequence }, first)?;
            self.expect(close)?;
            return Ok(self.node(start, form));
        }
        if is_single && is_round && self.eat(close) {
            return Ok(first);
        }
        let mut members = vec![first];
        if self.eat(",") {
            members.extend(self.separated(close, Self::member)?);
        } else {
            self.expect(close)?;
        }
        Ok(self.node(start, ExprForm::Display(sequence, members)))
    }

    fn member(&mut self) -> Parsed {
        let start = self.next;
        if !self.eat("*") {
            return self.expression();
        }
        let list = self.expression()?;
        Ok(self.node(start, ExprForm::Spread(list.into())))
    }

    fn argument(&mut self) -> Parsed<Argument> {
        if matches!(self.peek(), Token::Name(_)) && self.peek_second() == Token::Symbol("=") {
            let keyword = Some(self.name()?);
            self.next += 1;
            return Ok(Argument { keyword, value: self.expression()? });
        }
        let start = self.next;
        let mut value = self.member()?;
        if !matches!(value.form, ExprForm::Spread(_)) && self.eat("for") {
            let form = self.loops(Sequence::Generator, value)?;
            value = self.node(start, form);
        }
        Ok(Argument { keyword: None, value })
    }

    fn subscript(&mut self, list: Box<Expr>) -> Parsed<ExprForm> {
        let mut bounds: Box<[Option<Expr>; 3]> = Box::default();
        for place in 0..bounds.len() {
            if !matches!(self.peek(), Token::Symbol(":" | "]")) {
                bounds[place] = Some(self.expression()?);
            }
            if place == 2 || !self.eat(":") {
                if place > 0 {
                    break;
                }
                let index = bounds[0].take().ok_or_else(|| self.expected("an index"))?;
                return self.expect("]").map(|()| ExprForm::Index(list, index.into()));
            }
        }
        self.expect("]").map(|()| ExprForm::Slice(list, bounds))
    }

    /// A comprehension, from after its first `for`.
    fn loops(&mut self, sequence: Sequence, element: Expr) -> Parsed<ExprForm> {
        let (pattern, source) = (self.pattern("in")?, self.nested(Self::disjunction)?);
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                Clause::For(self.pattern("in")?, self.nested(Self::disjunction)?)
            } else if self.eat("if") {
                Clause::If(self.nested(Self::disjunction)?)
            } else {
                let loops = Comprehension { sequence, element, pattern, source, clauses };
                return Ok(ExprForm::Comprehension(loops.into()));
            });
        }
    }

    /// The variables of a loop, up to and including `close`.
    fn pattern(&mut self, close: &str) -> Parsed<LoopTarget> {
        let start = self.next;
        let mut parts = self.separated(close, |parser| {
            let is_starred = parser.eat("*");
            let pattern = match parser.one_of(&[("(", ")"), ("[", "]")]) {
                Some(close) => parser.nested(|parser| parser.pattern(close))?,
                None => LoopTarget::Name(parser.name()?),
            };
            Ok((is_starred, pattern))
        })?;
        let has_comma = self.tokens[self.next - 2].0 == Token::Symbol(",");
        let stars = parts.iter().positions(|&(is_starred, _)| is_starred).at_most_one().ok();
        match stars {
            Some(None) if parts.len() == 1 && !has_comma && close != "]" => Ok(parts.remove(0).1),
            Some(starred) if !parts.is_empty() => {
                let parts = parts.into_iter().map(|(_, part)| part).collect();
                Ok(LoopTarget::Unpack { parts, starred })
            }
            _ => Err(self.site_from(start).mistake("a loop needs names, at most one with a `*`")),
        }
    }

    /// Items with commas between them, up to and including `close`.
    fn separated<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }
}

/// Tokens and mistakes.
impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn peek_second(&self) -> Token<'a> {
        self.tokens.get(self.next + 1).map_or(Token::End, |(token, _)| *token)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.peek() == Token::Symbol(symbol);
        self.next += usize::from(is_next);
        is_next
    }

    fn one_of<T: Copy>(&mut self, symbols: &[(&str, T)]) -> Option<T> {
        symbols.iter().find(|(symbol, _)| self.eat(symbol)).map(|&(_, meaning)| meaning)
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn name(&mut self) -> Parsed<Name> {
        let Token::Name(name) = self.peek() else { return Err(self.expected("a name")) };
        self.next += 1;
        Ok(name.into())
    }

    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == limits::NESTING {
            let limit = limits::NESTING;
            return Err(self.mistake(&format!("this is nested too deeply; the limit is {limit}")));
        }
        self.nesting += 1;
        let parsed = inside(self);
        self.nesting -= 1;
        parsed
    }

    /// The node that spans the tokens from `start` to the last one read.
    fn node(&self, start: usize, form: ExprForm) -> Expr {
        Expr { form, site: self.site_from(start) }
    }

    fn site_from(&self, start: usize) -> Site {
        self.site.bytes(self.tokens[start].1.start..self.tokens[self.next - 1].1.end)
    }

    fn mistake(&self, message: &str) -> Mistake {
        self.site.bytes(self.tokens[self.next].1.clone()).mistake(message)
    }

    fn expected(&self, what: &str) -> Mistake {
        self.mistake(&match &self.text[self.tokens[self.next].1.clone()] {
            "" => format!("syntax error: the expression ends where {what} should follow"),
            "=" | "is" => "syntax error: compare with `==`".to_owned(),
            found => format!("syntax error: expected {what}, not `{found}`"),
        })
    }
}
