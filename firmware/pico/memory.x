/* The last 256 KB of the Pico's 2 MB hold the saves, and the 12 KB before them the board. No firmware reaches that
   far, so updates keep them. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 1780K - 0x100
    /* The stack is lowest, so that an overflow faults instead of overwriting data. */
    STACK : ORIGIN = 0x20000000, LENGTH = 32K
    RAM   : ORIGIN = 0x20000000 + 32K, LENGTH = 232K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

EXTERN(BOOT2)

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
