//! Opens the Pi's pins and buses. rppal is archived upstream, so no other file uses it.

use std::fmt::Debug;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use dot64_boards::{ActiveLevel, Wiring, Ws2812Options};
use dot64_core::{Button, PanelSpec, SIDE};
use rppal::gpio::{self, Gpio, InputPin, OutputPin, Pin};
use rppal::i2c::{self, I2c};
use rppal::spi::{self, Bus, Mode, SimpleHalSpiDevice, SlaveSelect, Spi};
use rppal::system::DeviceInfo;

use super::HardwareError;
use super::gpio_chip::{GpioChip, GpioLine};

/// The SPI clock. It is slow enough for an MCP3008 at 3.3 V, and for a MAX7219 behind a level
/// shifter.
const SPI_HZ: u32 = 1_000_000;
const I2C_BUS: u8 = 1;

/// The name of this Pi's model. It fails on any other computer.
pub(crate) fn model() -> Result<String, HardwareError> {
    DeviceInfo::new().map(|info| info.model().to_string()).map_err(|_| HardwareError::NotAPi)
}

/// How this process reaches the header's pins.
#[derive(Clone, Debug)]
pub(crate) enum PinAccess {
    /// The process writes to the controller's registers, which is the fastest way.
    Registers,
    /// The process uses the GPIO character device at this path.
    Device(PathBuf),
}

/// Pins that were opened through the registers or through the device. Each way has its own pin
/// type, so that a write to a register never has to check which way is in use.
pub(super) enum Opened<R, D> {
    Registers(R),
    Device(D),
}

/// The row pins, and then the column pins.
type RowsAndColumns<P> = [[P; SIDE]; 2];

/// Opens the registers if rppal can, and otherwise the character device. rppal needs every
/// `/dev/gpiochip` from 0 up to the header's, and some kernels of the Pi 5 number those from 11.
fn controller() -> Result<Opened<Gpio, GpioChip>, HardwareError> {
    match Gpio::new() {
        Ok(gpio) => Ok(Opened::Registers(gpio)),
        Err(gpio::Error::UnknownModel) => Err(HardwareError::NotAPi),
        Err(_) => GpioChip::find().map(Opened::Device),
    }
}

/// Finds out how the console would reach the pins, without touching any.
pub(crate) fn pin_access() -> Result<PinAccess, HardwareError> {
    controller().map(|controller| match controller {
        Opened::Registers(_) => PinAccess::Registers,
        Opened::Device(chip) => PinAccess::Device(chip.path()),
    })
}

/// Opens the matrix's pins as outputs, all dark. They stay dark when dropped.
pub(super) fn matrix_pins(
    wiring: &Wiring,
) -> Result<Opened<RowsAndColumns<OutputPin>, RowsAndColumns<GpioLine>>, HardwareError> {
    match controller()? {
        Opened::Registers(gpio) => {
            dark_outputs(wiring, |number, active| dark_output(&gpio, number, active))
                .map(Opened::Registers)
        }
        Opened::Device(chip) => {
            dark_outputs(wiring, |number, active| chip.output(number, active.pin_state(false)))
                .map(Opened::Device)
        }
    }
}

/// Opens the columns before the rows, since no LED can be lit once the columns are off.
fn dark_outputs<P: Debug>(
    wiring: &Wiring,
    open: impl Fn(u8, ActiveLevel) -> Result<P, HardwareError>,
) -> Result<RowsAndColumns<P>, HardwareError> {
    let outputs = |numbers: [u8; SIDE], active| {
        let pins = numbers.into_iter().map(|number| open(number, active));
        let pins = pins.collect::<Result<Vec<_>, _>>()?;
        Ok(pins.try_into().expect("one pin for each number"))
    };
    let columns = outputs(wiring.columns, wiring.columns_active)?;
    Ok([outputs(wiring.rows, wiring.rows_active)?, columns])
}

fn dark_output(gpio: &Gpio, number: u8, active: ActiveLevel) -> Result<OutputPin, HardwareError> {
    let pin = register_pin(gpio, number)?;
    let mut pin = match active {
        ActiveLevel::High => pin.into_output_low(),
        ActiveLevel::Low => pin.into_output_high(),
    };
    // Keep the pin an output after the drop. As inputs, GPIO 0 to 8 would be pulled high.
    pin.set_reset_on_drop(false);
    Ok(pin)
}

type ButtonPins<P> = Vec<(Button, P)>;

/// Opens the buttons' pins as inputs with pull-ups.
pub(super) fn button_pins(
    buttons: &[(Button, u8)],
) -> Result<Opened<ButtonPins<InputPin>, ButtonPins<GpioLine>>, HardwareError> {
    fn inputs<P>(
        buttons: &[(Button, u8)],
        open: impl Fn(u8) -> Result<P, HardwareError>,
    ) -> Result<ButtonPins<P>, HardwareError> {
        buttons.iter().map(|&(button, number)| Ok((button, open(number)?))).collect()
    }
    // A board with only a stick needs no GPIO controller.
    if buttons.is_empty() {
        return Ok(Opened::Registers(Vec::new()));
    }
    match controller()? {
        Opened::Registers(gpio) => {
            inputs(buttons, |number| register_pin(&gpio, number).map(Pin::into_input_pullup))
                .map(Opened::Registers)
        }
        Opened::Device(chip) => {
            inputs(buttons, |number| chip.pulled_up_input(number)).map(Opened::Device)
        }
    }
}

fn register_pin(gpio: &Gpio, number: u8) -> Result<Pin, HardwareError> {
    gpio.get(number)
        .map_err(|error| HardwareError::Other(format!("cannot use GPIO {number}: {error}")))
}

pub(super) fn spi(chip_select: u8) -> Result<SimpleHalSpiDevice, HardwareError> {
    spi_bus(chip_select, SPI_HZ).map(SimpleHalSpiDevice::new)
}

pub(super) fn ws2812_bus(size: PanelSpec) -> Result<Spi, HardwareError> {
    let bus = spi_bus(0, Ws2812Options::SPI_HZ)?;
    check_spi_buffer(Path::new("/"), size).map(|()| bus)
}

/// Checks that a picture fits in one SPI transfer. WS2812s would take a pause between two transfers
/// for the end of the picture.
pub(crate) fn check_spi_buffer(root: &Path, size: PanelSpec) -> Result<(), HardwareError> {
    let needed = Ws2812Options::transfer_bytes(size);
    let allowed = fs::read_to_string(root.join("sys/module/spidev/parameters/bufsiz"));
    match allowed.ok().and_then(|bytes| bytes.trim().parse::<usize>().ok()) {
        Some(allowed) if allowed < needed => Err(HardwareError::SmallSpiBuffer { needed }),
        _ => Ok(()),
    }
}

fn spi_bus(chip_select: u8, hertz: u32) -> Result<Spi, HardwareError> {
    model()?;
    let select = if chip_select == 0 { SlaveSelect::Ss0 } else { SlaveSelect::Ss1 };
    let path = format!("/dev/spidev0.{chip_select}");
    Spi::new(Bus::Spi0, select, hertz, Mode::Mode0).map_err(|error| match error {
        spi::Error::Io(error) => bus_error(&error, path, "spi"),
        error => HardwareError::Other(format!("{path}: {error}")),
    })
}

pub(super) fn i2c() -> Result<I2c, HardwareError> {
    model()?;
    let path = format!("/dev/i2c-{I2C_BUS}");
    I2c::with_bus(I2C_BUS).map_err(|error| match error {
        i2c::Error::Io(error) => bus_error(&error, path, "i2c"),
        error => HardwareError::Other(format!("{path}: {error}")),
    })
}

fn bus_error(error: &io::Error, path: String, bus: &'static str) -> HardwareError {
    match error.kind() {
        ErrorKind::NotFound => HardwareError::BusDisabled { path, bus },
        ErrorKind::PermissionDenied => HardwareError::Denied { path, group: bus },
        _ => HardwareError::Other(format!("{path}: {error}")),
    }
}
