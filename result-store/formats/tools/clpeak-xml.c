/* clpeak's XML exports. In 1.x the elements are named after tests and rows; in 2.x their attributes are. */
#include "result-store/formats/tools/clpeak-rows.h"
#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/scan.h"

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, "<clpeak(?: (?:os|format_version|clpeak_version)=|> ?<)") ? BR_MATCH_CERTAIN
                                                                                          : BR_MATCH_NONE;
}

static xmlNode *element_from(xmlNode *node)
{
    while (node && node->type != XML_ELEMENT_NODE)
        node = node->next;
    return node;
}

static void set_line(BrRuns *runs, const xmlNode *node)
{
    runs->line = (guint)MAX(xmlGetLineNo(node), 0);
}

static void put(BrRuns *runs, const BrClpeakName *name, const xmlNode *node)
{
    g_autofree char *status = br_xml_attribute(node, "status");
    g_autofree char *reason = br_xml_attribute(node, "reason");
    g_autofree char *figure = br_xml_text(node, NULL);
    set_line(runs, node);
    br_clpeak_put(runs, name, br_clpeak_value(runs, status, reason, figure));
}

static void read_old_test(BrRuns *runs, const xmlNode *test)
{
    g_autofree char *unit = br_xml_attribute(test, "unit");
    g_autofree char *content = br_xml_text(test, NULL);
    BrClpeakName name = {.tag = (const char *)test->name, .unit = unit, .same_run = TRUE};
    set_line(runs, test);
    if (!content || !*g_strstrip(content))
        br_clpeak_put(runs, &name,
                      br_value_new_missing(BR_STATUS_FAILED, "the test started and gave no result"));
    else if (!element_from(test->children))
        put(runs, &name, test);
    for (const xmlNode *element = element_from(test->children); element;
         element = element_from(element->next)) {
        name.row = (const char *)element->name;
        put(runs, &name, element);
    }
}

static void read_old_device(BrRuns *runs, BrClpeakDevice about, const xmlNode *device)
{
    g_autofree char *name = br_xml_attribute(device, "name");
    g_autofree char *driver = br_xml_attribute(device, "driver_version");
    g_autofree char *units = br_xml_attribute(device, "compute_units");
    g_autofree char *clock = br_xml_attribute(device, "clock_frequency");
    about.device = name;
    about.driver = driver;
    set_line(runs, device);
    br_clpeak_open(runs, &about);
    br_runs_set_number(runs->about->device->json, "compute_units", units);
    br_runs_set_number(runs->about->device->json, "clock_mhz", clock);
    for (const xmlNode *test = element_from(device->children); test; test = element_from(test->next))
        read_old_test(runs, test);
}

static void read_test(BrRuns *runs, const xmlNode *test)
{
    g_autofree char *tag = br_xml_attribute(test, "name");
    g_autofree char *title = br_xml_attribute(test, "display");
    g_autofree char *unit = br_xml_attribute(test, "unit");
    for (const xmlNode *element = br_xml_child(test, "metric"); element && !runs->error;
         element = br_xml_next(element)) {
        g_autofree char *row = br_xml_attribute(element, "name");
        put(runs, &(BrClpeakName){tag, title, unit, row, .same_run = TRUE}, element);
    }
}

static void read_run(BrRuns *runs, BrClpeakDevice about, const xmlNode *run)
{
    g_autofree char *backend = br_xml_attribute(run, "backend");
    g_autofree char *platform = br_xml_attribute(run, "platform");
    g_autofree char *device = br_xml_attribute(run, "device");
    g_autofree char *driver = br_xml_attribute(run, "driver");
    set_line(runs, run);
    br_clpeak_open(runs, &(BrClpeakDevice){backend, platform, device, driver, about.version, about.os});
    for (const xmlNode *property = br_xml_child(run, "prop"); property; property = br_xml_next(property)) {
        g_autofree char *name = br_xml_attribute(property, "name");
        g_autofree char *text = br_xml_attribute(property, "value");
        br_clpeak_set_property(runs, name, text);
    }
    for (const xmlNode *category = br_xml_child(run, "category"); category; category = br_xml_next(category))
        for (const xmlNode *test = br_xml_child(category, "test"); test; test = br_xml_next(test))
            read_test(runs, test);
}

static void read_export(BrRuns *runs, const xmlNode *root)
{
    g_autofree char *format = br_xml_attribute(root, "format_version");
    g_autofree char *version = br_xml_attribute(root, "clpeak_version");
    g_autofree char *os = br_xml_attribute(root, "os");
    set_line(runs, root);
    if (format && !br_clpeak_check_version(runs, format))
        return;
    for (const xmlNode *run = br_xml_child(root, "run"); run; run = br_xml_next(run))
        read_run(runs, (BrClpeakDevice){.version = version, .os = os}, run);
    for (const xmlNode *platform = br_xml_child(root, "platform"); platform;
         platform = br_xml_next(platform)) {
        g_autofree char *name = br_xml_attribute(platform, "name");
        for (const xmlNode *device = br_xml_child(platform, "device"); device; device = br_xml_next(device))
            read_old_device(runs, (BrClpeakDevice){.platform = name, .os = os}, device);
    }
}

static BrResult *read_xml(const BrInput *input, GError **error)
{
    return br_documents_read_xml(&br_tool_clpeak, input, "clpeak", read_export, error);
}

const BrFormat br_format_clpeak_xml = {
    .name = "clpeak-xml",
    .summary = "the XML exports of clpeak 1.x and 2.x",
    .detect = detect,
    .read = read_xml,
};
