//! Answering fetches, and sending back the values of tasks.

use super::{Manager, Message};
use crate::{MICROSECOND, MILLISECOND, Time};
use idler_runtime::remote::{Fetch, LinkKind, Name, Node, Parcel, Reducer, Reply};

/// An update tells nobody, so a thunk that another node waits for is looked at this often.
const BETWEEN_LOOKS: Time = MILLISECOND;

/// How long a value may wait to travel whole, besides the time that its task took.
const PATIENCE: Time = 20 * MILLISECOND;

/// What sending a task is taken to cost, and each byte of it.
const TASK_COST: Time = 100 * MICROSECOND;
const BYTE_COST: Time = 4;

/// How long this node has had something to do, and how long nothing.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub running: Time,
    pub waiting: Time,
}

pub struct Debt {
    pub fetch: Fetch,
    /// For a task: the effort when it came, and what sending it cost.
    task: Option<(Effort, Time)>,
    /// When it was first found obstructed, and when to try again.
    obstructed: Option<(Time, Time)>,
}

impl Manager {
    pub(super) fn owe_value_of_task(&mut self, asker: Node, name: Name, parcel: &Parcel) {
        let fetch = Fetch { asker, name, also: Vec::new(), reach: 0, demanded: false };
        let cost = TASK_COST + BYTE_COST * parcel.objects.len() as Time;
        self.debts.push(Debt { fetch, task: Some((self.effort, cost)), obstructed: None });
    }

    pub(super) fn owe(&mut self, fetch: Fetch) {
        match self.debts.iter_mut().find(|debt| debt.fetch.name == fetch.name && debt.fetch.asker == fetch.asker) {
            Some(debt) => debt.fetch = fetch,
            // The answer has crossed the fetch on its way.
            None if self.borrowed.get(&fetch.name) == Some(&true) => {}
            None => self.debts.push(Debt { fetch, task: None, obstructed: None }),
        }
    }

    pub(super) fn open_tasks(&self) -> usize {
        self.debts.iter().filter(|debt| debt.task.is_some()).count()
    }

    /// Gives when to try again.
    pub(super) fn pay_debts(&mut self, reducer: &mut dyn Reducer) -> Option<Time> {
        for mut debt in std::mem::take(&mut self.debts) {
            if self.borrowed.get(&debt.fetch.name) != Some(&true) && !self.pay(&mut debt, reducer) {
                self.debts.push(debt);
            }
        }
        let look =
            |debt: &Debt| debt.obstructed.map(|it| it.1).or(debt.fetch.demanded.then_some(self.now + BETWEEN_LOOKS));
        self.debts.iter().filter_map(look).min()
    }

    /// Gives whether it is done with.
    fn pay(&mut self, debt: &mut Debt, reducer: &mut dyn Reducer) -> bool {
        let (now, &Fetch { asker, name, demanded, .. }) = (self.now, &debt.fetch);
        if debt.obstructed.is_some_and(|(_, retry)| now < retry) {
            return false;
        }
        let spent = debt
            .task
            .map(|(start, cost)| (self.effort.running - start.running, self.effort.waiting - start.waiting + cost));
        let reply = reducer.answer(&debt.fetch);
        let since = debt.obstructed.take().map_or(now, |(since, _)| since);
        let settled = match reply {
            Reply::Later => return false,
            Reply::Obstructed if !demanded || now - since < PATIENCE + spent.map_or(0, |it| it.0 / 2) => {
                debt.obstructed = Some((since, now + ((now - since) / 2).clamp(200 * MICROSECOND, PATIENCE)));
                return false;
            }
            Reply::Obstructed | Reply::Never => {
                self.send(asker, Message::Refusal(name, spent.map_or(0, |(running, cost)| running + cost)));
                vec![name]
            }
            Reply::Ready(names, mut parcel) => {
                let returned = parcel.links.iter().filter_map(|link| match link.kind {
                    LinkKind::Returns { loan } => Some(loan),
                    _ => None,
                });
                let settled: Vec<_> = returned.chain(names.iter().copied()).collect();
                let answer_cost = BYTE_COST * parcel.objects.len() as Time;
                let verdict = spent
                    .filter(|_| names.contains(&name))
                    .map(|(running, cost)| (name, (cost + answer_cost).checked_sub(running)));
                self.account_for(asker, &mut parcel);
                self.send(asker, Message::Answer { names, parcel, verdict });
                settled
            }
        };
        settled.iter().for_each(|name| _ = self.borrowed.entry(*name).and_modify(|answered| *answered = true));
        if debt.task.is_some() {
            self.balance.finished_task();
        }
        settled.contains(&name)
    }
}
