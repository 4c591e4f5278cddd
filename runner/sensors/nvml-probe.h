/* A probe that reads through NVML. Only the files that make it up use this. */
#pragma once

#include "runner/sensors/nvml-api.h"
#include "runner/sensors/probe.h"

typedef struct {
    BrProbe probe;
    BrNvmlDevice card;
    BrNvmlDevice own; /* the card, or the MIG instance; NULL for an instance that NVML does not know */
    gboolean instant_power;
    BrNvmlEventSet events; /* NULL until the card's record is first read */
#define MEMBER(name, ...) unsigned (*name)(__VA_ARGS__);
    BR_NVML_FUNCTIONS(MEMBER)
#undef MEMBER
} BrNvml;

enum {
    BR_NVML_NO_FUNCTION = 13 /* an older driver */
};

#define STATUS(nvml, name, ...) ((nvml)->name ? (nvml)->name(__VA_ARGS__) : BR_NVML_NO_FUNCTION)
#define GOT(nvml, name, ...) (STATUS(nvml, name, __VA_ARGS__) == BR_NVML_SUCCESS)
