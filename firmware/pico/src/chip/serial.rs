//! Reads keys from a PC's terminal, on the UART and on USB, and carries the link's frames on USB.
//! Interrupts collect the bytes, so none are lost during a long tick.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::mem;
use core::time::Duration;

use arrayvec::ArrayVec;
use critical_section::Mutex;
use dot64_games::platform::{Event, Keymap, TerminalKeys};
use dot64_link::{Decoded, Frame, FrameDecoder, USB_ID, USB_NAME};
use rp2040_hal::clocks::UsbClock;
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::bank0::{Gpio0, Gpio1};
use rp2040_hal::gpio::{FunctionNull, FunctionUart, Pin, PullDown, PullUp};
use rp2040_hal::pac::{self, Interrupt, NVIC, RESETS, UART0, interrupt};
use rp2040_hal::uart::{Reader, UartConfig, UartPeripheral, Writer};
use rp2040_hal::usb::UsbBus;
use usb_device::bus::UsbBusAllocator;
use usb_device::device::{StringDescriptors, UsbDevice, UsbDeviceBuilder, UsbVidPid};
use usbd_serial::{SerialPort, USB_CLASS_CDC};

use super::board::CLOCK_HZ;
use crate::echo::EchoFilter;
use crate::keys::EscapeDecoder;

const PACKET: usize = 64;
/// The most bytes of frames that may wait to be sent.
const MAX_UNSENT: usize = 1024;
/// One poll empties a port's buffer at most this often, so that a flood cannot stop the ticks.
const MAX_READS: usize = 8;
/// The indices of the two ports in the arrays below.
const UART: usize = 0;
const USB: usize = 1;

/// The bytes received on one port. While this is full, USB waits and the UART drops any more.
type Bytes = ArrayVec<u8, 256>;
/// RX has a pull-up, so that it rests high when nothing is wired to it.
type Pins = (Pin<Gpio0, FunctionUart, PullDown>, Pin<Gpio1, FunctionUart, PullUp>);
type Unused<I> = Pin<I, FunctionNull, PullDown>;

struct Ports {
    uart: Reader<UART0, Pins>,
    device: UsbDevice<'static, UsbBus>,
    usb: SerialPort<'static, UsbBus>,
    received: [Bytes; 2],
}

static PORTS: Mutex<RefCell<Option<Box<Ports>>>> = Mutex::new(RefCell::new(None));

pub(crate) struct Serial {
    uart: Writer<UART0, Pins>,
    frames: FrameDecoder,
    /// The frames that wait to be sent on USB, after what was said.
    unsent: Vec<u8>,
    decoders: [EscapeDecoder; 2],
    echoes: [EchoFilter; 2],
    keys: TerminalKeys,
    /// Everything that was written at the start. A terminal on USB connects later, so it is sent to
    /// each one that does.
    said: ArrayVec<u8, 512>,
    given: usize,
    /// Whether the UART has been written to since the last poll.
    has_sent_on_uart: bool,
}

impl Serial {
    pub(super) fn new(
        uart: UART0,
        (tx, rx): (Unused<Gpio0>, Unused<Gpio1>),
        (registers, memory, clock): (pac::USBCTRL_REGS, pac::USBCTRL_DPRAM, UsbClock),
        resets: &mut RESETS,
    ) -> Self {
        let uart = UartPeripheral::new(uart, (tx.reconfigure(), rx.reconfigure()), resets);
        let uart = uart.enable(UartConfig::default(), HertzU32::Hz(CLOCK_HZ));
        let (mut reader, writer) = uart.expect("the clock gives 115,200 baud").split();
        reader.enable_rx_interrupt();

        let bus = UsbBus::new(registers, memory, clock, true, resets);
        let bus = Box::leak(Box::new(UsbBusAllocator::new(bus)));
        let usb = SerialPort::new(bus);
        let device = UsbDeviceBuilder::new(bus, UsbVidPid(USB_ID[0], USB_ID[1]))
            .device_class(USB_CLASS_CDC)
            .strings(&[StringDescriptors::default().product(USB_NAME).serial_number(USB_NAME)])
            .and_then(|device| device.max_packet_size_0(PACKET as u8))
            .expect("USB allows all that")
            .build();
        let ports = Box::new(Ports { uart: reader, device, usb, received: Default::default() });
        critical_section::with(|cs| PORTS.replace(cs, Some(ports)));
        [Interrupt::UART0_IRQ, Interrupt::USBCTRL_IRQ].into_iter().for_each(unmask);
        let (frames, unsent, decoders, echoes, keys, said) = Default::default();
        Self {
            uart: writer,
            frames,
            unsent,
            decoders,
            echoes,
            keys,
            said,
            given: 0,
            has_sent_on_uart: false,
        }
    }

    pub(crate) fn set_keymap(&mut self, keymap: &Keymap) {
        self.keys.set_keymap(Some(keymap));
    }

    /// Writes a line. It blocks until the UART has taken it, so use it only at the start.
    pub(crate) fn say(&mut self, line: &str) {
        // A control code could command the terminal, and its echo could be taken for any key.
        let line = line.replace(char::is_control, " ");
        for bytes in [line.as_bytes(), b"\r\n"] {
            self.uart.write_full_blocking(bytes);
            self.said.try_extend_from_slice(bytes).ok();
        }
        self.has_sent_on_uart = true;
    }

    /// Whether a program on the PC has the USB port open.
    pub(crate) fn is_open(&self) -> bool {
        with_ports(|ports| ports.usb.dtr()).unwrap_or(false)
    }

    /// Whether bytes are waiting for the next poll.
    pub(crate) fn has_input(&self) -> bool {
        with_ports(|ports| ports.received.iter().any(|bytes| !bytes.is_empty())).unwrap_or(false)
    }

    /// Sends a frame on USB. Returns false if it is dropped, because the PC reads too little.
    pub(crate) fn send(&mut self, frame: &[u8]) -> bool {
        let fits = self.unsent.len() + frame.len() <= MAX_UNSENT;
        self.unsent.extend(frame.iter().filter(|_| fits));
        self.send_frames();
        fits
    }

    pub(crate) fn poll(&mut self, now: Duration, events: &mut Vec<Event>, frames: &mut Vec<Frame>) {
        let has_sent = [mem::take(&mut self.has_sent_on_uart), self.greet_on_usb()];
        self.send_frames();
        let first_event = events.len();
        for port in [UART, USB] {
            let (decoder, echo) = (&mut self.decoders[port], &mut self.echoes[port]);
            if has_sent[port]
                && let Some(&first) = self.said.first()
            {
                echo.record_sent(first.into(), now);
            }
            let mut typed = Vec::new();
            for bytes in (0..MAX_READS).map_while(|_| take_received(port)) {
                for &byte in &bytes {
                    let decoded = if port == USB {
                        self.frames.feed(byte)
                    } else {
                        Some(Decoded::Text(byte))
                    };
                    match decoded {
                        Some(Decoded::Text(byte)) => decoder.feed(byte, now, |key| typed.push(key)),
                        Some(Decoded::Frame(frame)) => frames.push(frame),
                        None => {}
                    }
                }
            }
            typed.extend(decoder.poll(now));
            for key in
                typed.into_iter().filter(|&key| !decoder.is_noisy(now) && !echo.is_echo(key, now))
            {
                self.keys.key(key, now, events);
            }
            echo.expire(now);
        }
        self.keys.poll(now, first_event, events);
    }

    /// Sends an open USB terminal more of what was written at the start. Returns whether any was
    /// sent.
    fn greet_on_usb(&mut self) -> bool {
        let before = self.given;
        with_ports(|Ports { usb, .. }| match &self.said[self.given..] {
            _ if !usb.dtr() => self.given = 0,
            [] => {}
            rest => self.given += usb.write(rest).unwrap_or(0),
        });
        self.given > before
    }

    fn send_frames(&mut self) {
        with_ports(|Ports { usb, .. }| match &self.unsent[..] {
            [] => {}
            _ if !usb.dtr() => self.unsent.clear(),
            // The greeting must not land in the middle of a frame.
            _ if self.given < self.said.len() => {}
            unsent => _ = self.unsent.drain(..usb.write(unsent).unwrap_or(0)),
        });
    }
}

/// Empties a port's buffer, unless it is empty already.
fn take_received(port: usize) -> Option<Bytes> {
    let bytes = with_ports(|ports| {
        (!ports.received[port].is_empty()).then(|| ports.received[port].take())
    })??;
    if port == USB && bytes.is_full() {
        NVIC::pend(Interrupt::USBCTRL_IRQ);
        unmask(Interrupt::USBCTRL_IRQ);
    }
    Some(bytes)
}

#[expect(unsafe_code, reason = "cortex-m demands it")]
fn unmask(interrupt: Interrupt) {
    // SAFETY: no critical section relies on an interrupt being masked.
    unsafe { NVIC::unmask(interrupt) }
}

fn with_ports<T>(act: impl FnOnce(&mut Ports) -> T) -> Option<T> {
    critical_section::with(|cs| PORTS.borrow_ref_mut(cs).as_deref_mut().map(act))
}

fn keep(queue: &mut Bytes, bytes: &[u8]) {
    queue.extend(bytes.iter().copied().take(queue.remaining_capacity()));
}

#[interrupt]
fn UART0_IRQ() {
    with_ports(|Ports { uart, received, .. }| {
        let mut bytes = [0; PACKET];
        // A read error is noise on the line, and is ignored.
        let count = uart.read_raw(&mut bytes).unwrap_or(0);
        keep(&mut received[UART], &bytes[..count]);
    });
}

#[interrupt]
fn USBCTRL_IRQ() {
    with_ports(|Ports { device, usb, received, .. }| {
        let mut bytes = [0; PACKET];
        device.poll(&mut [usb]);
        let queue = &mut received[USB];
        while let Ok(count @ 1..) = usb.read(&mut bytes[..PACKET.min(queue.remaining_capacity())]) {
            keep(queue, &bytes[..count]);
        }
        // An unread packet keeps this interrupt raised. The PC waits until that packet is read.
        if queue.is_full() {
            NVIC::mask(Interrupt::USBCTRL_IRQ);
        }
    });
}
