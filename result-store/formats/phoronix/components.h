/* How Phoronix files describe a system: two lists of "Key: value" items, hardware and software. */
#pragma once

#include "result-store/model/result.h"

typedef enum {
    BR_COMPONENT_UNKNOWN,
    BR_COMPONENT_HARDWARE,
    BR_COMPONENT_SOFTWARE,
} BrComponentKind;

/* Of the key that is the first `length` bytes of `key`. */
BrComponentKind br_component_kind(const char *key, gsize length);

/* Of the "Key: " that `text` starts with. */
BrComponentKind br_component_kind_at(const char *text);

/* The longest known key that ends at `end` and follows a space, no earlier than `start`; or NULL. */
const char *br_component_key_before(const char *start, const char *end);

/* The items to write. Those files have no place for the device that ran, so it joins the hardware, unless
 * "Graphics" says the same. */
json_t *br_components_of(const BrIdentity *identity, BrComponentKind kind);
char *br_components_join(const BrIdentity *identity, BrComponentKind kind);

/* Add one item, or a list joined by ", ". They also name the device, from "Graphics" if that is a real GPU.
 */
void br_components_set(BrIdentity *identity, BrComponentKind kind, const char *key, const char *value);
void br_components_parse(BrIdentity *identity, BrComponentKind kind, const char *list);

/* Where a paste has run the description into the title, parts them again. The stock description starts with
 * the processor or the system layer. */
void br_components_split_title(BrResult *result);
