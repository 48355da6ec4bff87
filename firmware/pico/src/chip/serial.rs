//! A PC's terminal, on the UART and on USB. Interrupts collect the bytes, so a long tick loses none.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::time::Duration;

use arrayvec::ArrayVec;
use critical_section::Mutex;
use dot64_games::{Event, Keymap, TerminalKeys};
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

use super::CLOCK_HZ;
use crate::keys::Decoder;

/// The pair that is free for any plain serial port.
const USB_ID: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);
const PACKET: usize = 64;

/// What comes beyond this in one tick is dropped.
type Bytes = ArrayVec<u8, 256>;
/// With nothing wired, RX must rest high.
type Pins = (Pin<Gpio0, FunctionUart, PullDown>, Pin<Gpio1, FunctionUart, PullUp>);
type Unused<I> = Pin<I, FunctionNull, PullDown>;

struct Ports {
    uart: Reader<UART0, Pins>,
    device: UsbDevice<'static, UsbBus>,
    usb: SerialPort<'static, UsbBus>,
    /// From the UART, and from USB.
    received: [Bytes; 2],
}

static PORTS: Mutex<RefCell<Option<Box<Ports>>>> = Mutex::new(RefCell::new(None));

pub(crate) struct Serial {
    uart: Writer<UART0, Pins>,
    decoders: [Decoder; 2],
    keys: TerminalKeys,
    /// A terminal on USB comes later, and each is given all that was said at the start.
    said: ArrayVec<u8, 512>,
    given: usize,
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
        let device = UsbDeviceBuilder::new(bus, USB_ID)
            .device_class(USB_CLASS_CDC)
            .strings(&[StringDescriptors::default().product("dot64").serial_number("dot64")])
            .and_then(|device| device.max_packet_size_0(PACKET as u8))
            .expect("USB allows all that")
            .build();
        let ports = Box::new(Ports { uart: reader, device, usb, received: Default::default() });
        critical_section::with(|cs| PORTS.replace(cs, Some(ports)));
        #[expect(unsafe_code, reason = "cortex-m demands it")]
        // SAFETY: no critical section relies on these being masked.
        unsafe {
            NVIC::unmask(Interrupt::UART0_IRQ);
            NVIC::unmask(Interrupt::USBCTRL_IRQ);
        }
        let (decoders, keys) = Default::default();
        Self { uart: writer, decoders, keys, said: ArrayVec::new(), given: 0 }
    }

    pub(crate) fn set_keymap(&mut self, keymap: &Keymap) {
        self.keys.set_keymap(Some(keymap));
    }

    /// Waits for the UART, so it is for the start only.
    pub(crate) fn say(&mut self, line: &str) {
        for bytes in [line.as_bytes(), b"\r\n"] {
            self.uart.write_full_blocking(bytes);
            self.said.try_extend_from_slice(bytes).ok();
        }
    }

    pub(crate) fn poll(&mut self, now: Duration, events: &mut Vec<Event>) {
        let first = events.len();
        for (port, decoder) in self.decoders.iter_mut().enumerate() {
            while let Some(byte) = with_ports(|ports| ports.received[port].pop_at(0)).flatten() {
                decoder.feed(byte, now, |key| self.keys.key(key, now, events));
            }
            decoder.poll(now).into_iter().for_each(|key| self.keys.key(key, now, events));
        }
        self.keys.poll(now, first, events);
        with_ports(|Ports { usb, .. }| match &self.said[self.given..] {
            _ if !usb.dtr() => self.given = 0,
            [] => {}
            rest => self.given += usb.write(rest).unwrap_or(0),
        });
    }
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
        // Noise on the line is no key.
        let count = uart.read_raw(&mut bytes).unwrap_or(0);
        keep(&mut received[0], &bytes[..count]);
    });
}

#[interrupt]
fn USBCTRL_IRQ() {
    with_ports(|Ports { device, usb, received, .. }| {
        let mut bytes = [0; PACKET];
        device.poll(&mut [usb]);
        while let Ok(count @ 1..) = usb.read(&mut bytes) {
            keep(&mut received[1], &bytes[..count]);
        }
    });
}
