#include "result-store/formats/phoronix/text.h"

const BrFormat br_format_text = {
    .name = "text",
    .summary = "bar charts in plain text, as Phoronix writes them",
    .extension = "txt",
    .detect = br_phoronix_text_detect,
    .read = br_phoronix_text_read,
    .write = br_phoronix_text_write,
};
