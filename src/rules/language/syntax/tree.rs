//! Expressions as trees. Chains of operators are flat, so a tree is only as deep as its nesting.

use std::sync::Arc;

use crate::rules::language::Site;

pub type Name = Arc<str>;

#[derive(Debug)]
pub struct Expr {
    pub form: ExprForm,
    pub site: Site,
}

#[derive(Debug)]
pub enum ExprForm {
    Integer(i64),
    Flag(bool),
    Name(Name),
    Field(Box<Expr>, Name),
    /// Unary `+` or `-`, as a factor of 1 or -1.
    Signed(i64, Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Comparison(Box<Expr>, Vec<(Comparison, Expr)>),
    Logic(Connective, Vec<Expr>),
    If {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Display(Sequence, Vec<Expr>),
    /// `*xs`, among the members of a display or the arguments of a call.
    Spread(Box<Expr>),
    Comprehension(Box<Comprehension>),
    Index(Box<Expr>, Box<Expr>),
    /// The list, then its start, stop and step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Call(Box<Expr>, Vec<Argument>),
    Lambda(Arc<Lambda>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Plus,
    Minus,
    Times,
    Quotient,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    List,
    Tuple,
    /// A comprehension without square brackets: worked out as it is read, and read only once.
    Generator,
}

#[derive(Debug)]
pub struct Comprehension {
    pub sequence: Sequence,
    pub element: Expr,
    /// The variables of the first `for`. Its list, `source`, is evaluated before anything else.
    pub pattern: LoopTarget,
    pub source: Expr,
    pub clauses: Vec<Clause>,
}

#[derive(Debug)]
pub enum Clause {
    For(LoopTarget, Expr),
    If(Expr),
}

#[derive(Debug)]
pub enum LoopTarget {
    Name(Name),
    /// `starred` is the index of the `*name` part, which takes whatever the others leave.
    Unpack {
        parts: Vec<LoopTarget>,
        starred: Option<usize>,
    },
}

#[derive(Debug)]
pub struct Argument {
    pub keyword: Option<Name>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Lambda {
    pub parameters: Vec<Name>,
    pub body: Expr,
}

impl LoopTarget {
    pub fn names(&self) -> Vec<Name> {
        match self {
            Self::Name(name) => vec![Arc::clone(name)],
            Self::Unpack { parts, .. } => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

impl Comprehension {
    /// The variables of all its loops.
    pub fn variables(&self) -> impl Iterator<Item = Name> {
        let later = self.clauses.iter().filter_map(|clause| match clause {
            Clause::For(pattern, _) => Some(pattern),
            Clause::If(_) => None,
        });
        [&self.pattern].into_iter().chain(later).flat_map(LoopTarget::names)
    }
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        fn chain<'a, Op>(first: &'a Expr, rest: &'a [(Op, Expr)]) -> Vec<&'a Expr> {
            [first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect()
        }
        match &self.form {
            ExprForm::Integer(_) | ExprForm::Flag(_) | ExprForm::Name(_) => Vec::new(),
            ExprForm::Field(one, _)
            | ExprForm::Signed(_, one)
            | ExprForm::Not(one)
            | ExprForm::Spread(one) => {
                vec![one]
            }
            ExprForm::Arithmetic(first, rest) => chain(first, rest),
            ExprForm::Comparison(first, rest) => chain(first, rest),
            ExprForm::Logic(_, parts) | ExprForm::Display(_, parts) => parts.iter().collect(),
            ExprForm::If { test, then, otherwise } => vec![then, test, otherwise],
            ExprForm::Comprehension(loops) => {
                let clauses = loops.clauses.iter().map(|(Clause::For(_, e) | Clause::If(e))| e);
                [&loops.element, &loops.source].into_iter().chain(clauses).collect()
            }
            ExprForm::Index(list, index) => vec![list, index],
            ExprForm::Slice(list, bounds) => {
                [&**list].into_iter().chain(bounds.iter().flatten()).collect()
            }
            ExprForm::Call(callee, arguments) => {
                [&**callee].into_iter().chain(arguments.iter().map(|a| &a.value)).collect()
            }
            ExprForm::Lambda(lambda) => vec![&lambda.body],
        }
    }

    /// This expression and every one within it.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|expr| pending.extend(expr.children())))
    }
}
