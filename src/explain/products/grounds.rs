//! The least that a step must assume. Each assumption is left out if the step holds without it.

use itertools::Itertools;

use super::rule::Method;
use super::setting::Setting;
use super::tree::Reason;
use super::view::{Findings, View};
use crate::digit::DigitSet;
use crate::puzzle::Letter;

/// What has been said of each letter, from what is given to the latest.
pub(super) type History = Vec<Vec<DigitSet>>;

#[derive(Clone)]
pub(super) struct Grounds {
    /// The letters that the step looks at.
    pub letters: Vec<Letter>,
    pub facts: Findings,
    /// Letters that start a word.
    pub leading: Vec<Letter>,
    /// Letters whose digits no other can have.
    pub takers: Findings,
    pub differ: Vec<Letter>,
}

impl Grounds {
    /// The grounds for `claims`, or for a contradiction if there are none.
    pub fn find(
        setting: &Setting,
        history: &History,
        reason: Reason,
        claims: &[(Letter, DigitSet)],
    ) -> Grounds {
        let mut grounds = Grounds::all(setting, history, reason);
        let attempt = |grounds: &mut Grounds, weaken: &dyn Fn(&mut Grounds)| {
            let mut weaker = grounds.clone();
            weaken(&mut weaker);
            let holds = weaker.prove(setting, reason, claims);
            if holds {
                *grounds = weaker;
            }
            holds
        };

        for letter in grounds.differ.clone() {
            attempt(&mut grounds, &|it| it.differ.retain(|&other| other != letter));
        }
        for taker in grounds.takers.clone() {
            attempt(&mut grounds, &|it| it.takers.retain(|&other| other != taker));
        }

        // A digit that is known is put in, rather than tried again or only said not to be 0.
        let put_in = match reason {
            Reason::Rule(at) => match &setting.rules[at].method {
                Method::Try(trial) => trial.inputs(&grounds.view(setting)),
                _ => Vec::new(),
            },
            Reason::Left(_) => Vec::new(),
        };
        for (letter, digits) in grounds.facts.clone() {
            let is_known = digits.len() == 1;
            let is_natural = put_in.contains(&letter) || grounds.leading.contains(&letter);
            if (is_known && is_natural)
                || attempt(&mut grounds, &|it| it.facts.retain(|it| it.0 != letter))
            {
                continue;
            }

            // The oldest fact that will do lets the steps after it be dropped.
            for &older in history[letter.index()].iter().filter(|_| !is_known) {
                let go_back = |it: &mut Grounds| {
                    it.facts.iter_mut().filter(|it| it.0 == letter).for_each(|it| it.1 = older);
                };
                if older == digits || attempt(&mut grounds, &go_back) {
                    break;
                }
            }
        }

        for letter in grounds.leading.clone() {
            attempt(&mut grounds, &|it| it.leading.retain(|&other| other != letter));
        }

        // A letter of the step whose digit is cited anyway is put in as well.
        let cited = grounds.takers.iter().filter(|it| grounds.letters.contains(&it.0));
        grounds.facts = grounds.facts.iter().chain(cited).copied().unique().collect();
        grounds
    }

    fn all(setting: &Setting, history: &History, reason: Reason) -> Grounds {
        let letters = match reason {
            Reason::Left(letter) => vec![letter],
            Reason::Rule(at) => setting.rules[at].letters.clone(),
        };
        let latest = |&letter: &Letter| {
            (letter, *history[letter.index()].last().expect("it starts with what is given"))
        };
        let exclusive = setting.exclusive.iter().map(latest);
        let (takers, open): (Findings, Findings) = exclusive.partition(|it| it.1.len() == 1);

        let any = DigitSet::below(setting.base);
        Grounds {
            facts: letters.iter().map(latest).filter(|fact| fact.1 != any).collect(),
            leading: letters.iter().copied().filter(|it| setting.leads[it.index()]).collect(),
            takers: takers.into_iter().sorted_by_key(|taker| taker.1.lowest()).collect(),
            differ: open.iter().map(|it| it.0).filter(|it| letters.contains(it)).collect(),
            letters,
        }
    }

    /// The step's letters that cannot have the digit of `taker`.
    pub fn barred<'a>(
        &'a self,
        setting: &'a Setting,
        taker: Letter,
    ) -> impl Iterator<Item = Letter> + 'a {
        self.letters
            .iter()
            .copied()
            .filter(move |it| *it != taker && setting.exclusive.contains(it))
    }

    pub fn view(&self, setting: &Setting) -> View {
        let mut digits = vec![DigitSet::below(setting.base); setting.given.len()];
        for &(letter, known) in &self.facts {
            digits[letter.index()] = known;
        }
        for letter in &self.leading {
            digits[letter.index()] = digits[letter.index()] - DigitSet::ZERO;
        }
        for &(taker, taken) in &self.takers {
            for letter in self.barred(setting, taker) {
                digits[letter.index()] = digits[letter.index()] - taken;
            }
        }
        View { base: setting.base, digits, differ: self.differ.clone() }
    }

    fn prove(&self, setting: &Setting, reason: Reason, claims: &[(Letter, DigitSet)]) -> bool {
        let view = self.view(setting);
        let found = match reason {
            Reason::Left(letter) => (!view.of(letter).is_empty()).then(Vec::new),
            Reason::Rule(at) => setting.rules[at].apply(&setting.statements, &view),
        };

        found.is_none_or(|found| {
            let follows = |&(letter, claimed): &(Letter, DigitSet)| {
                let left =
                    found.iter().find(|it| it.0 == letter).map_or(view.of(letter), |it| it.1);
                (left - claimed).is_empty()
            };
            !claims.is_empty() && claims.iter().all(follows)
        })
    }
}
