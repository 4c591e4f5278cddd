/* Reading the XML files of profiles and suites. Errors and warnings name the file and the line. */
#pragma once

#include "result-store/formats/common/xml.h"
#include "result-store/model/error.h"

#define BR_TEST_DEFINITION "test-definition.xml"
#define BR_RESULTS_DEFINITION "results-definition.xml"
#define BR_SUITE_DEFINITION "suite-definition.xml"
#define BR_DOWNLOADS "downloads.xml"

/* How deep suites may nest, and profiles extend each other. */
#define BR_MAX_NESTING 32

/* No-break spaces in its text become spaces. */
xmlDoc *br_definition_load(const char *folder, const char *file_name, GError **error);

/* "FILE: line N", for a node of a document that br_definition_load() returned. */
char *br_definition_place(const xmlNode *node);

/* Sets an input error at `node`, and returns FALSE. */
gboolean br_definition_fail(GError **error, const xmlNode *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
void br_definition_warn(GPtrArray *warnings, const xmlNode *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The trimmed text at `path` below `node` (of `node` for NULL); NULL when it is absent or blank. */
char *br_definition_word(const xmlNode *node, const char *path);

gboolean br_definition_is_true(const xmlNode *node, const char *path);

/* Reads a number from `min` to `max` into `number`, which keeps its default when the element is blank. */
gboolean br_definition_number(const xmlNode *node, const char *path, double min, double max, double *number,
                              GError **error);
gboolean br_definition_count(const xmlNode *node, const char *path, guint min, guint max, guint *count,
                             GError **error);

/* The trimmed items of a comma-separated list, less the empty ones. Never NULL, though `text` may be. */
GStrv br_split_list(const char *text);
GStrv br_definition_list(const xmlNode *node, const char *path);

/* Whether a list of platforms, or of architectures, is empty or names this machine's. */
gboolean br_definition_admits_platform(const xmlNode *node, const char *path);
gboolean br_definition_admits_architecture(const xmlNode *node, const char *path);

/* Whether two texts, which may be NULL, are there and equal but for ASCII case and surrounding spaces. */
gboolean br_same_word(const char *first, const char *second);
gboolean br_list_has(char *const *list, const char *word);

gboolean br_folder_has(const char *folder, const char *file_name);
