/* The words of a log or template that may be units. */
#pragma once

#include <glib.h>

/* `word` without punctuation around it, or NULL if it is NULL or cannot be a unit. */
char *br_unit_word(const char *word);

/* Both take NULL. A word that is sure can be nothing but a unit, known or not: "req/s" is, and "min" is not.
 */
gboolean br_unit_word_is_known(const char *unit);
gboolean br_unit_word_is_sure(const char *unit);

/* Like br_unit_factor(), and it also converts units that differ by a prefix or term by term: kH and MH, us/op
 * and ms/op, req/s and req/min. */
double br_unit_word_factor(const char *from, const char *to);
