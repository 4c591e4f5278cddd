/* The test that --command gives: shell text, measured by its wall time or by a figure that it prints. */
#pragma once

#include "result-store/model/row.h"

/* The name of every such test, so that the rows of different commands pair. */
#define BR_USER_COMMAND_TEST "command"

typedef struct {
    char *text;
    GRegex *pattern; /* NULL for the wall time */
    char *unit;
    BrProportion proportion;
} BrUserCommand;

/* The arguments are those of the options of these names. All but `text` may be NULL. Fails with a usage
 * error.
 */
BrUserCommand *br_user_command_new(const char *text, const char *match, const char *unit,
                                   const char *proportion, GError **error);
void br_user_command_free(BrUserCommand *command);

json_t *br_user_command_to_json(const BrUserCommand *command);
BrUserCommand *br_user_command_from_json(const json_t *json, GError **error);

/* The figure of a run that succeeded, or why it has none: the pattern's last match in `output`, or else in
 * `errors`. */
BrValue *br_user_command_value(const BrUserCommand *command, double seconds, const GString *output,
                               const GString *errors);
