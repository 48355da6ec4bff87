//! Converts an ELF program to UF2, the format that the Pico's boot ROM accepts.

use object::Endianness;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use uftwo::{Block, Flags, Uf2File};

use crate::Result;

const FLASH_START: usize = 0x1000_0000;
const PAGE_BYTES: usize = 256;
const RP2040_FAMILY_ID: u32 = 0xe48b_ff56;

/// The file ends with the program's last page, so flashing it leaves the saves untouched.
pub(super) fn from_elf(bytes: &[u8]) -> Result<Vec<u8>> {
    let (elf, mut image) = (ElfFile32::<Endianness>::parse(bytes)?, Vec::new());
    for segment in elf.elf_program_headers().iter().filter(|it| it.p_type(elf.endian()) == PT_LOAD)
    {
        let data = segment.data(elf.endian(), bytes).map_err(|()| "the program is damaged")?;
        if !data.is_empty() {
            let start = (segment.p_paddr(elf.endian()) as usize).checked_sub(FLASH_START);
            let start = start.ok_or("the program is not linked for a Pico")?;
            image.resize(image.len().max(start + data.len()).next_multiple_of(PAGE_BYTES), 0);
            image[start..][..data.len()].copy_from_slice(data);
        }
    }
    let mut file = Uf2File::new();
    for (number, page) in image.chunks(PAGE_BYTES).enumerate() {
        let mut block =
            Block::new(number, image.len() / PAGE_BYTES, page, FLASH_START + number * PAGE_BYTES);
        (block.flags, block.board_family_id_or_file_size) = (Flags::FamilyId, RP2040_FAMILY_ID);
        file.push_block(block);
    }
    Ok(file.to_bytes())
}
