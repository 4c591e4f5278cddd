/* What a card says of itself around one trial of `health`. A figure that it does not tell is NAN. */
#pragma once

#include "result-store/model/json.h"

/* The member of a trial's details that holds it. */
#define BR_DETAIL_CARD "card"

#define BR_MOST_XIDS 8

typedef enum {
    BR_CARD_CORRECTED, /* ECC errors since the driver was loaded */
    BR_CARD_UNCORRECTABLE,
    BR_CARD_RETIRED, /* rows that were remapped, or pages that were retired */
    BR_CARD_RETIREMENT_PENDING,
    BR_CARD_RETIREMENT_FAILED,
    BR_CARD_REPLAYS, /* of PCIe packets */
    BR_CARD_NVLINKS,
    BR_CARD_NVLINKS_UP,
    BR_CARD_LOST, /* 1 once the driver cannot reach the card */
    BR_CARD_POWER_LIMIT_W,
    BR_CARD_DEFAULT_POWER_LIMIT_W,
    BR_CARD_FIGURES
} BrCardFigure;

/* The PCIe link. */
typedef enum {
    BR_LINK_SPEED_GTS, /* these two are the highest that were seen during the trial */
    BR_LINK_WIDTH,
    BR_LINK_MAX_SPEED_GTS, /* and these two the most that the card and its slot have in common */
    BR_LINK_MAX_WIDTH,
    BR_LINK_CARD_WIDTH, /* the card's, whatever the slot */
    BR_LINK_FIGURES
} BrLinkFigure;

typedef struct {
    double before[BR_CARD_FIGURES], after[BR_CARD_FIGURES];
    double link[BR_LINK_FIGURES];
    guint xids[BR_MOST_XIDS]; /* the distinct error events that NVIDIA's driver raised */
    guint xid_count;
} BrCardRecord;

/* A record with no figures. */
BrCardRecord br_card_record_blank(void);

void br_card_record_add_xid(BrCardRecord *record, guint xid);

/* The object is empty for a blank record. Reading takes anything, even NULL. */
json_t *br_card_record_to_json(const BrCardRecord *record);
BrCardRecord br_card_record_from_json(const json_t *json);
