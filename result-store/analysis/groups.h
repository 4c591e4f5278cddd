/* Identities that may be held against each other. */
#pragma once

#include "result-store/model/system.h"

typedef struct {
    char *name;
    GPtrArray *systems; /* of BrSystem, borrowed, in the order given */
} BrGroup;

/* An array of BrGroup, one for each name that `name_of` gives (and allocates), by first appearance. */
GPtrArray *br_groups(const GPtrArray *systems, char *(*name_of)(const BrSystem *));

/* The device's model and API: "NVIDIA H100 PCIe (opencl)". */
char *br_group_model(const BrSystem *system);
