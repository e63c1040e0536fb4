//! The solvers in the process, and the work that they report.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use alphametic::engine::{Found, Run};
use alphametic::{Budget, End, Engine, Goal, Puzzle, Result, Rules, Solver, Strategy, Task};

use crate::{puzzle, solutions, strategy};

/// Every solver in the process but varisat.
fn counting() -> Vec<Strategy> {
    let mut solvers = Strategy::expand("sat:solver=*").unwrap();
    solvers.retain(|it| it.label() != "sat");
    assert_eq!(solvers.len(), 1 + usize::from(cfg!(feature = "cadical")));
    solvers
}

#[test]
fn a_solver_counts_over_all_its_calls() {
    let two = puzzle("TWO + TWO = FOUR");
    for it in counting() {
        assert_eq!(solutions(&two, it.engine()).unwrap().len(), 7);

        let stats = |goal| Solver::new(it.engine()).goal(goal).solve(&two).unwrap().stats;
        let first = stats(Goal::First);
        let all = stats(Goal::All);
        assert!(first.conflicts.unwrap() < all.conflicts.unwrap());
        assert!(first.decisions.unwrap() < all.decisions.unwrap());
        assert!(all.decisions.unwrap() < all.propagations.unwrap());
    }
}

#[test]
fn only_a_solver_that_can_tell_reports_zero_conflicts() {
    let conflicts = |spec: &str| {
        let outcome = Solver::new(strategy(spec).engine()).solve(&puzzle("ABCDEF = GHIJK"));
        outcome.unwrap().stats.conflicts
    };
    assert_eq!(["sat:solver=batsat", "sat", "dfs"].map(conflicts), [Some(0), None, None]);
}

#[test]
fn a_solver_that_runs_out_of_time_keeps_its_counters() {
    // Fifteen letters cannot share fourteen digits, and resolution takes ages to see that.
    let rules = Rules { base: 16, ..Rules::default() };
    let text = ('A'..='O').map(|letter| format!("{letter} < '14'")).collect::<Vec<_>>().join("; ");
    let pigeons = Puzzle::parse(&text, &rules).unwrap();

    for it in counting() {
        let solver = Solver::new(it.engine()).timeout(Duration::from_millis(300));
        let outcome = solver.solve(&pigeons).unwrap();
        assert_eq!(outcome.end, End::TimedOut);
        assert!(outcome.stats.conflicts.is_some());
    }
}

#[test]
fn a_solver_stops_when_it_is_cancelled() {
    for it in counting() {
        let cancel = AtomicBool::new(false);
        let budget = Budget { deadline: None, cancel: Some(&cancel) };
        let solver = Solver::new(it.engine()).goal(Goal::All).budget(budget);

        let outcome = solver.stream(&puzzle("ABC + DEF = GHI"), |_| {
            cancel.store(true, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        assert_eq!(outcome.unwrap().end, End::Cancelled);
    }
}

#[test]
fn a_count_adds_up_the_work_of_its_solver_over_its_searches() {
    struct OneConflictEach;

    impl Engine for OneConflictEach {
        fn spec(&self) -> String {
            "one".into()
        }

        fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
            let mut run = strategy("dfs").engine().search(task, found)?;
            run.stats.conflicts = Some(1);
            Ok(run)
        }
    }

    // X cancels out and cannot be zero, so the rest is counted with a zero and without.
    let solver = Solver::new(&OneConflictEach).goal(Goal::Count);
    let stats = solver.solve(&puzzle("XA + B = XC")).unwrap().stats;
    assert_eq!((stats.conflicts, stats.decisions), (Some(2), None));
}

#[test]
#[cfg(not(feature = "cadical"))]
fn a_solver_that_is_not_built_in_says_how_to_get_it() {
    let error = "sat:solver=libcadical".parse::<Strategy>().unwrap_err();
    assert!(error.to_string().contains("--features cadical"));
}
