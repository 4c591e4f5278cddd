/* A GPU's PCIe link to its host. */
#pragma once

#include <glib.h>

/* Either is 0 when unknown. */
typedef struct {
    double gigatransfers; /* per second and lane */
    guint lanes;
} BrPcieLink;

typedef struct {
    BrPcieLink now;
    BrPcieLink card; /* the most that the card can do */
    BrPcieLink best; /* the most that it can do in this slot */
} BrPcieLinks;

/* From sysfs, for the GPU at `address`, which may be NULL. */
BrPcieLinks br_pcie_links(const char *address);

/* In one direction. */
double br_pcie_bytes_per_second(BrPcieLink link);
