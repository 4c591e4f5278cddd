#pragma once

/* `text` with the line breaks that a paste lost, or NULL when it has lost none. */
char *br_phoronix_text_restore_lines(const char *text);
