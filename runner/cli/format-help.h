/* The tables of formats that end a command's help. */
#pragma once

char *br_help_written_formats(void);
char *br_help_read_formats(void);
