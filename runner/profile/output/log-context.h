/* What the profile and the chosen options say about a log. */
#pragma once

#include "result-store/model/row.h"

/* Any string may be NULL. */
typedef struct {
    const char *arguments;        /* the whole command line: default, option and post arguments */
    const char *option_arguments; /* the options' part of it */
    const char *description;      /* of the option combination, or else the SubTitle */
    const char *scale;            /* TestInformation/ResultScale */
    BrProportion proportion;
    const char *display_format; /* TestInformation/DisplayFormat */
    const BrDevice *device;     /* the chosen one, or NULL */
} BrLogContext;
