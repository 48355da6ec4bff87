// A kernel module that stands in for Raspberry Pi's /dev/gpiomem, which lets a user who is not root map
// the page with the Pi 3's GPIO registers.
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>

#define GPIO_REGISTERS 0x3f200000

static int map_registers(struct file *file, struct vm_area_struct *area) {
    area->vm_page_prot = pgprot_noncached(area->vm_page_prot);
    return vm_iomap_memory(area, GPIO_REGISTERS, PAGE_SIZE);
}

static const struct file_operations operations = {.owner = THIS_MODULE, .mmap = map_registers};
static struct miscdevice gpiomem = {.minor = MISC_DYNAMIC_MINOR, .name = "gpiomem", .fops = &operations};

module_misc_device(gpiomem);
MODULE_LICENSE("Dual MIT/GPL");
