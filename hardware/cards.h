/* The data sheets of well-known cards, for what neither a driver nor a result tells. */
#pragma once

#include <glib.h>

typedef enum {
    BR_CARD_SERVER = 1 << 0,    /* it never runs above its clock */
    BR_CARD_OWN_LINK = 1 << 1,  /* its way to the host may be other than the PCIe link that it shows */
    BR_CARD_HALF_FP64 = 1 << 2, /* of its chip's rate */
    BR_CARD_QUARTER_FP64 = 1 << 3,
} BrCardTraits;

typedef struct {
    const char *names; /* apart by "|"; Intel's PCI ids among them, which old drivers give for a name */
    const char *architecture; /* its name in architectures.c */
    guint units;              /* 0 where one name has several sizes, like the rest that is not known */
    guint clock_mhz;          /* the boost clock */
    double memory_gbs;
    double bus_gbs;   /* one way, over the fastest link that it has to a host */
    double cache_mib; /* where that is not its architecture's */
    BrCardTraits traits;
} BrCard;

/* The last has no names. */
extern const BrCard br_cards[];

/* The words that name the model, in lower case: what follows the last maker's or brand's name, up to any
 * remark. "ASUS NVIDIA GeForce RTX 4090 24GB (2520MHz)" gives "rtx 4090 24gb". */
char *br_card_model(const char *name);

/* Cuts a memory's size, which the Phoronix Test Suite appends, off a model. FALSE if it ends in none. */
gboolean br_card_model_drop_size(char *model);

/* The whole model must agree, so that an "RTX 4070 Ti" is never taken for an "RTX 4070". NULL if none does.
 */
const BrCard *br_card_named(const char *name);
