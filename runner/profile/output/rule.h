/* One <ResultsParser> element, as read. */
#pragma once

#include "result-store/formats/common/format.h"
#include "result-store/formats/common/xml.h"

typedef enum {
    BR_LOG_TEXT,
    BR_LOG_CSV,
    BR_LOG_XML,         /* the template is a path */
    BR_LOG_FRAME_TIMES, /* the template names one of the games' readers, which benchrun lacks */
    BR_LOG_TOOL,        /* a known tool's output, which gives its own rows; there is no template */
} BrLogSyntax;

typedef enum {
    BR_COMBINE_NONE, /* only the last match counts */
    BR_COMBINE_MEAN,
    BR_COMBINE_GEOMETRIC,
    BR_COMBINE_HARMONIC,
    BR_COMBINE_SERIES,
} BrCombine;

typedef enum {
    BR_KEY_RESULT,
    BR_KEY_ARGUMENTS,
    BR_KEY_OPTION_ARGUMENTS,
} BrKeySource;

/* Strings are untrimmed, and NULL when absent. */
typedef struct {
    long line;
    BrLogSyntax syntax;
    const BrFormat *reader; /* for BR_LOG_TOOL */
    char *template;
    BrKeySource key_source;
    char *match_arguments;

    char *delete_before, *delete_after;
    char *line_hint, *line_before_hint, *line_after_hint;
    char *to_space;
    char *before_string, *after_string;
    char *strip, *strip_postfix;
    char *unsupported_hint;

    double divide_by, dividend, multiply_by; /* 0 when absent */
    BrCombine combine;

    char *description, *description_suffix;
    char *scale, *display_format, *quantity;
    BrProportion proportion;
    int precision; /* -1 when absent */
    gboolean secondary;
} BrRule;

/* Messages start with "line N: ". `warnings` may be NULL. */
BrRule *br_rule_read(const xmlNode *element, GPtrArray *warnings, GError **error);
void br_rule_free(BrRule *rule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrRule, br_rule_free)

gboolean br_rule_has_arithmetic(const BrRule *rule);
double br_rule_apply_arithmetic(const BrRule *rule, double number);
