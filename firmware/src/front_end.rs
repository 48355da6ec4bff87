//! Makes the panel and the piezo, and the terminal, front ends of the run loop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dot64_games::platform::{Event, Scene};
use dot64_host::{Failure, FrontEnd, Terminal};

use crate::hardware::{OffSwitch, PanelHandle, Piezo, Suspension};
use crate::shutdown::turn_off_on_panic;

pub(crate) struct PanelFrontEnd {
    matrix: PanelHandle,
    piezo: Option<Piezo>,
    off_switch: OffSwitch,
    /// While the process is suspended, this keeps the panel dark and the piezo silent.
    suspension: Option<Suspension>,
    has_panicked: Arc<AtomicBool>,
}

impl PanelFrontEnd {
    pub(crate) fn new(matrix: PanelHandle, piezo: Option<Piezo>) -> Self {
        let off_switch = matrix.off_switch().and(piezo.as_ref().map(Piezo::off_switch));
        let has_panicked = turn_off_on_panic(off_switch.clone());
        Self { matrix, piezo, off_switch, suspension: None, has_panicked }
    }
}

impl FrontEnd for PanelFrontEnd {
    fn poll(&mut self, events: &mut Vec<Event>) {
        let faults = self.matrix.faults().chain(self.piezo.iter().flat_map(Piezo::faults));
        events.extend(faults.map(|fault| Event::Warning(fault.to_string())));
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        if self.has_panicked.load(Ordering::Relaxed) {
            return Err(Failure::System("stopped by the bug above; the matrix is dark".into()));
        }
        self.matrix.set_brightness(scene.brightness());
        self.matrix.show(scene.canvas().image());
        if let Some(piezo) = &self.piezo {
            piezo.sound(scene.tone());
        }
        Ok(())
    }

    fn suspend(&mut self) {
        self.suspension = Some(self.off_switch.suspend());
    }

    fn resume(&mut self) {
        self.suspension = None;
    }
}

/// Opens the terminal as an optional front end: the game goes on if it is missing or hangs up.
pub(crate) fn terminal() -> Vec<Box<dyn FrontEnd>> {
    Terminal::open().into_iter().map(|terminal| Box::new(terminal.optional()) as _).collect()
}

#[cfg(test)]
mod tests {
    use std::thread;

    use dot64_boards::Wiring;
    use dot64_core::{Image, PanelSpec, SIDE, grey};
    use dot64_host::{DrawingProgram, Signals};

    use super::*;
    use crate::bench::probe::Probe;
    use crate::hardware::FakePwm;

    #[test]
    fn a_panic_in_any_thread_darkens_the_matrix_silences_the_piezo_and_ends_the_program() {
        let probe = Probe::default();
        let matrix = probe.matrix(&Wiring::new([0; SIDE], [0; SIDE])).unwrap();
        matrix.show(&Image::from_fn(PanelSpec::BARE, |_| grey(15)));
        while probe.is_all_low() {
            thread::yield_now();
        }
        let pwm = FakePwm::new();
        let piezo = Piezo::open(pwm.root(), 12).unwrap();
        piezo.sound(Some(440));
        while pwm.hertz().is_none() {
            thread::yield_now();
        }
        let screen = PanelFrontEnd::new(matrix, Some(piezo));
        thread::spawn(|| panic!("on purpose")).join().unwrap_err();
        assert!(probe.is_all_low());
        assert_eq!(pwm.hertz(), None);

        let program = DrawingProgram::new(Default::default(), |_| {
            loop {
                std::thread::park()
            }
        });
        let result = dot64_host::run(program, vec![Box::new(screen)], &Signals::catch().unwrap());
        assert!(result.unwrap_err().to_string().ends_with("the matrix is dark"));
    }
}
