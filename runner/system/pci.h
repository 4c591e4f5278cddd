/* The PCI bus, as sysfs shows it whether or not a driver is loaded. */
#pragma once

#include "hardware/architectures.h"

/* A class with its subclass. */
enum {
    BR_PCI_ETHERNET = 0x0200,
    BR_PCI_VGA = 0x0300,
    BR_PCI_HOST_BRIDGE = 0x0600,
    BR_PCI_ACCELERATOR = 0x1200,
};

typedef struct {
    char address[32]; /* "0000:3b:00.0" */
    guint vendor;
    guint device;
    guint class;
} BrPciDevice;

/* Of BrPciDevice, by address. */
GArray *br_pci_list(void);

/* Whether it is a GPU that could compute here: no management or emulated display chip, and not set aside for
 * a virtual machine. */
gboolean br_pci_is_compute_gpu(const BrPciDevice *device);

gboolean br_pci_has_gpu_of(guint vendor);

/* Vendor and model from the system's pci.ids, or as much as is known without it. */
char *br_pci_name(const BrPciDevice *device);

/* An address as sysfs spells it, from forms such as "3B:00.0" and "00000000:3B:00.0"; else NULL. */
char *br_pci_address(const char *text);
