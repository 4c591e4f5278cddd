/* Identities that may be held against each other. */
#pragma once

#include "result-store/model/identity.h"

typedef struct {
    char *name;
    GPtrArray *identities; /* of BrIdentity, borrowed, in the order given */
} BrGroup;

/* An array of BrGroup, one for each name that `name_of` gives (and allocates), by first appearance. */
GPtrArray *br_groups(const GPtrArray *identities, char *(*name_of)(const BrIdentity *));

/* The device's model and API: "NVIDIA H100 PCIe (opencl)". */
char *br_group_model(const BrIdentity *identity);
