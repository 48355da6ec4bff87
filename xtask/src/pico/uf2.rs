//! Converts an ELF program to UF2, the format that the Pico's boot ROM accepts, and stamps it with
//! a board.

use dot64_boards::{Board, BoardRecord};
use object::Endianness;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use uftwo::{Block, Flags, Uf2File};

use crate::Result;

const FLASH_START: usize = 0x1000_0000;
const PAGE_BYTES: usize = 256;
const SECTOR_BYTES: usize = 4096;
const RP2040_FAMILY_ID: u32 = 0xe48b_ff56;

/// The start of the flash, as a program fills it.
pub(crate) struct Firmware(Vec<u8>);

impl Firmware {
    pub(super) fn from_elf(bytes: &[u8]) -> Result<Self> {
        let (elf, mut image) = (ElfFile32::<Endianness>::parse(bytes)?, Vec::new());
        for segment in
            elf.elf_program_headers().iter().filter(|it| it.p_type(elf.endian()) == PT_LOAD)
        {
            let data = segment.data(elf.endian(), bytes).map_err(|()| "the program is damaged")?;
            if !data.is_empty() {
                let start = (segment.p_paddr(elf.endian()) as usize).checked_sub(FLASH_START);
                let start = start.ok_or("the program is not linked for a Pico")?;
                // The boot ROM may write a file wrongly if any sector but its last is only partly
                // filled (erratum RP2040-E14).
                image.resize(image.len().max(start + data.len()).next_multiple_of(SECTOR_BYTES), 0);
                image[start..][..data.len()].copy_from_slice(data);
            }
        }
        Ok(Self(image))
    }

    /// Returns a file with the program, and one page for the board. Dragging it onto a Pico leaves
    /// the saves and the stored board untouched.
    pub(crate) fn stamped(&self, board: Option<&Board>) -> Vec<u8> {
        let stamp = BoardRecord::stamp(board).to_page();
        let mut pages: Vec<_> = (0..).step_by(PAGE_BYTES).zip(self.0.chunks(PAGE_BYTES)).collect();
        pages.push((BoardRecord::STAMP_OFFSET, &stamp));
        let mut file = Uf2File::new();
        for (number, &(offset, page)) in pages.iter().enumerate() {
            let mut block = Block::new(number, pages.len(), page, FLASH_START + offset);
            (block.flags, block.board_family_id_or_file_size) = (Flags::FamilyId, RP2040_FAMILY_ID);
            file.push_block(block);
        }
        file.to_bytes()
    }
}
