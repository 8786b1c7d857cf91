#include "formats/image/robot_map.h"

#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <yaml.h>

enum { MOST_BYTES = 64 << 10 };

bool starts_robot_map(source *file) {
    const span text = source_peek(file, MOST_BYTES);
    return text.length < MOST_BYTES && strstr(text.text, "image") &&
           (strstr(text.text, "_thresh") || strstr(text.text, "origin:"));
}

static const char *scalar_at(yaml_document_t *document, int index) {
    const yaml_node_t *node = yaml_document_get_node(document, index);
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static const char *value_of(yaml_document_t *document, const char *key, const char *otherwise) {
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return otherwise;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (strcmp(scalar_at(document, pair->key), key) == 0)
            return scalar_at(document, pair->value);
    return otherwise;
}

static bool is_one_of(const char *word, const char *list) {
    return strcasestr(list, format_text(" %s ", word));
}

static bool read_keys(yaml_document_t *document, robot_map *map) {
    static const char *const needed[] = {"image", "free_thresh", "occupied_thresh"};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (!*value_of(document, needed[i], ""))
            return failure("a robot map needs the key '%s'; add it", needed[i]);
    map->picture = path_beside(map->name, value_of(document, "image", ""));
    const char *mode = value_of(document, "mode", "trinary");
    if (!is_one_of(mode, " trinary scale raw "))
        return failure("the mode is '%s'; make it trinary, scale or raw", mode);
    map->mode = is_one_of(mode, " raw ") ? RAW : is_one_of(mode, " scale ") ? SCALE : TRINARY;
    const char *negate = value_of(document, "negate", "0");
    map->negates = is_one_of(negate, " 1 true yes on ");
    if (!map->negates && !is_one_of(negate, " 0 false no off "))
        return failure("negate is '%s'; make it 0 or 1", negate);
    return parse_real(needed[1], value_of(document, needed[1], ""), 0, 1, &map->free_up_to) &&
           parse_real(needed[2], value_of(document, needed[2], ""), 0, 1, &map->occupied_from);
}

bool read_robot_map(source *file, robot_map *map) {
    *map = (robot_map){.name = file->name};
    const span text = source_peek(file, MOST_BYTES);
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.text, text.length);
    bool is_read = yaml_parser_load(&parser, &document);
    if (is_read) {
        is_read = read_keys(&document, map) || failure("%s: %s", file->name, failure_message());
        yaml_document_delete(&document);
    } else {
        is_read =
            failure_at(file, parser.problem_mark.line + 1, ": %s; correct this robot map's YAML",
                       parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    return is_read;
}

/* Only the picture's own name is compared, since a map is often moved after it was saved. */
static bool try_neighbour(const char *path, const char *picture, robot_map *map) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return true;
    source file;
    robot_map found = {0};
    const bool may_name_it =
        source_open(&file, path) && starts_robot_map(&file) && strstr(file.next, basename(picture));
    const bool is_read = !may_name_it || read_robot_map(&file, &found);
    source_close(&file);
    if (!is_read || !may_name_it || strcmp(basename(found.picture), basename(picture)) != 0)
        return is_read;
    if (map->name)
        return failure("%s and %s both describe %s; give one of them in its place", map->name, path,
                       picture);
    *map = found;
    return true;
}

bool find_robot_map(const char *picture, robot_map *map) {
    DIR *folder = opendir(path_beside(picture, "."));
    bool is_read = true;
    for (const struct dirent *entry; folder && is_read && (entry = readdir(folder));)
        if (has_extension(entry->d_name, ".yaml") || has_extension(entry->d_name, ".yml"))
            is_read = try_neighbour(path_beside(picture, entry->d_name), picture, map);
    if (folder)
        closedir(folder);
    return is_read;
}

bool is_free_ground(const robot_map *map, double shade, bool is_opaque) {
    if (map->mode == RAW)
        return round(255 * shade) < 100; /* a percentage, and past that unknown */
    const double occupancy = map->negates ? shade : 1 - shade;
    return is_opaque &&
           (occupancy <= map->free_up_to || (map->mode == SCALE && occupancy < map->occupied_from));
}
