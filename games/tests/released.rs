//! Seeded games, default settings and stored journals must stay as they were released.

#[path = "released/case.rs"]
mod case;
#[path = "released/defaults.rs"]
mod defaults;
#[path = "released/journals.rs"]
mod journals;
#[path = "released/trajectories.rs"]
mod trajectories;
