//! What has been released stays: seeded games give the same results, and programs still compile.

#[path = "released/api.rs"]
mod api;
#[path = "released/case.rs"]
mod case;
#[path = "released/trajectories.rs"]
mod trajectories;
