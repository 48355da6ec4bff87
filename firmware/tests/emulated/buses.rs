//! Tests chains and WS2812s through the kernel's spidev, and the piezo through its PWM driver.

use dot64_boards::Board;

use crate::commands::{LETTER_F, await_dark_exit};
use crate::guest::Guest;

/// The registers of four MAX7219s, and the words that are on their way through them.
#[derive(Default)]
struct Chain {
    registers: [[u8; 16]; 4],
    words: [[u8; 2]; 4],
}

impl Chain {
    /// Receives transfers until `is_done` holds.
    fn follow(&mut self, pi: &Guest, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            self.receive(pi);
        }
    }

    /// Takes the next transfer, whose last word is for the nearest chip.
    fn receive(&mut self, pi: &Guest) {
        for &word in pi.leds.next_transfer().as_chunks().0 {
            self.words.rotate_right(1);
            self.words[0] = word;
        }
        for (registers, [address, data]) in self.registers.iter_mut().zip(self.words) {
            registers[usize::from(address & 15)] = data;
        }
    }

    fn running(&self) -> usize {
        self.registers.iter().filter(|registers| registers[0x0C] == 1).count()
    }

    fn lit(&self) -> usize {
        let rows = self.registers.iter().flat_map(|registers| &registers[1..=8]);
        rows.map(|row| row.count_ones() as usize).sum()
    }
}

fn letter() -> Vec<bool> {
    let levels = crate::leds::levels(LETTER_F);
    levels.as_flattened().iter().map(|&level| level > 0).collect()
}

/// Starts `show` for a user who is not root, but has the bus.
fn show_letter(pi: &mut Guest, board: &str) {
    pi.run("chown player /dev/spidev0.0");
    pi.start(&format!("start su player -c 'exec dot64 show {LETTER_F} --board {board}'"));
}

pub(crate) fn a_chain(pi: &mut Guest) {
    let (mut chain, leds) = (Chain::default(), letter().into_iter().filter(|&lit| lit).count());
    for ending in ["kill $pid", "kill -KILL $pid; wait $pid; dot64 off --board max7219"] {
        show_letter(pi, "max7219-4");
        chain.follow(pi, |chain| chain.running() == 4 && chain.lit() == leds);
        pi.run(ending);
        pi.try_run("wait $pid");
        // Four chips were started, and the last word on the bus leaves none running.
        chain.follow(pi, |chain| chain.running() == 0);
    }
    greys_are_on_or_off(pi, &mut chain);
}

/// The board file alone makes the panel an on/off one: a faint row is dark, and a dim row steady.
fn greys_are_on_or_off(pi: &mut Guest, chain: &mut Chain) {
    /// Enough for the chips to be set up again twice.
    const TRANSFERS: usize = 28;
    let picture = "22222222/66666666/ffffffff/00000000/00000000/00000000/00000000/00000000";
    pi.start(&format!("start dot64 show {picture} --board max7219-4"));
    chain.follow(pi, |chain| chain.running() == 4 && chain.lit() == 16);
    for _ in 0..TRANSFERS {
        chain.receive(pi);
        assert_eq!((chain.running(), chain.lit()), (4, 16));
    }
    pi.run("kill $pid");
    pi.try_run("wait $pid");
    chain.follow(pi, |chain| chain.running() == 0);
}

pub(crate) fn ws2812s(pi: &mut Guest) {
    let tiling = Board::built_in("ws2812").unwrap().tiling;
    let await_leds = |pi: &Guest, wanted: &[bool]| loop {
        // Four bits on the bus make one for an LED, and a long pulse is a one.
        let mut transfer = pi.leds.next_transfer();
        transfer.retain(|&byte| byte != 0);
        let is_lit = |led: &[u8; 12]| led.iter().any(|byte| byte & 0b0100_0100 != 0);
        let chain: Vec<_> = transfer.as_chunks().0.iter().map(is_lit).collect();
        assert_eq!(chain.len(), 64);
        if (0..64).all(|led| chain[tiling.index(led % 8, led / 8)] == wanted[led]) {
            return;
        }
    };
    for ending in ["kill $pid", "kill -KILL $pid; wait $pid; dot64 off --board ws2812"] {
        show_letter(pi, "ws2812");
        await_leds(pi, &letter());
        pi.run(ending);
        pi.try_run("wait $pid");
        await_leds(pi, &[false; 64]);
    }
}

/// QEMU has no PWM, so this checks what the driver has accepted.
pub(crate) fn a_piezo(pi: &mut Guest) {
    pi.spread_the_dim_leds("[piezo]\\npin = 12");
    pi.run("pwm=/sys/class/pwm/pwmchip0/pwm0");
    // An earlier step's note would be taken for this console's, before that has even started.
    pi.run("[ ! -e $pwm ] || echo 0 >$pwm/duty_cycle");
    pi.start("start dot64 snake");
    // The countdown has notes, and the last one's pulse stays there to be read.
    pi.until("grep -q '^[1-9]' $pwm/duty_cycle");
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
    assert_eq!(pi.run("cat $pwm/enable"), "0\n");
    // Leave the channel enabled, as a kill in the middle of a note would.
    assert_eq!(pi.run("echo 1 >$pwm/enable && dot64 off && cat $pwm/enable"), "0\n");
}
