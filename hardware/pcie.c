#include "hardware/pcie.h"

#include <stdlib.h>

#include "hardware/architectures.h"
#include "hardware/sysfs.h"

#define DEVICE "bus/pci/devices/%s"
#define MOST_LANES 32 /* a link that is down shows 63 or 255 */
#define FIRST_GENERATION 2.5

static guint maker_of(const char *address)
{
    return address ? (guint)br_sysfs_read_number(DEVICE "/vendor", address) : 0;
}

/* The address of the bridge above a device, or NULL. */
static char *bridge_above(const char *address)
{
    g_autofree char *link = address ? br_sysfs_path(DEVICE, address) : NULL;
    g_autofree char *path = link ? realpath(link, NULL) : NULL;
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    g_autofree char *name = folder ? g_path_get_basename(folder) : NULL;
    return maker_of(name) ? g_steal_pointer(&name) : NULL;
}

static BrPcieLink read_link(const char *address, const char *kind)
{
    const double lanes = br_sysfs_read_number(DEVICE "/%s_link_width", address, kind);
    return (BrPcieLink){br_sysfs_read_number(DEVICE "/%s_link_speed", address, kind),
                        lanes <= MOST_LANES ? (guint)lanes : 0};
}

/* Arc cards, and AMD's since Vega, have a switch of their own. The GPU's function shows only its link to that
 * switch: 2.5 GT/s over one lane on Arc, and always the best on AMD. */
BrPcieLinks br_pcie_links(const char *address)
{
    if (!address)
        return (BrPcieLinks){0};
    const guint maker = maker_of(address);
    g_autofree char *inner = bridge_above(address);
    g_autofree char *outer = bridge_above(inner);
    g_autofree char *slot = bridge_above(outer);
    const gboolean switched = (maker == BR_PCI_AMD || maker == BR_PCI_INTEL) && slot &&
                              maker_of(inner) == maker && maker_of(outer) == maker;
    const char *edge = switched ? outer : address;
    BrPcieLinks links = {.now = read_link(edge, "current"), .card = read_link(edge, "max")};
    if (links.card.lanes == 1 && links.card.gigatransfers <= FIRST_GENERATION)
        return (BrPcieLinks){0}; /* a virtual machine sees the function without its switch */
    links.best = links.card;
    /* Only a slot above the card's own switch is surely real: a virtual machine makes its ports up. */
    const BrPcieLink offered = switched ? read_link(slot, "max") : (BrPcieLink){0};
    if (offered.lanes > 0 && offered.gigatransfers > 0)
        links.best = (BrPcieLink){MIN(links.card.gigatransfers, offered.gigatransfers),
                                  MIN(links.card.lanes, offered.lanes)};
    return links;
}

double br_pcie_bytes_per_second(BrPcieLink link)
{
    const double payload = link.gigatransfers <= 5 ? 8.0 / 10 : link.gigatransfers <= 32 ? 128.0 / 130 : 1;
    return link.gigatransfers * 1e9 * payload * link.lanes / 8;
}
