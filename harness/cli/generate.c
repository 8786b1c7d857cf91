#include "cli/command.h"
#include "formats/maze_file.h"
#include "system/output.h"
#include "text/values.h"

static const char *seed_text, *output_path;

static struct poptOption options[] = {
    {"seed", 0, POPT_ARG_STRING, &seed_text, 0, "which maze of the family (default 1)", "N"},
    {"output", 'o', POPT_ARG_STRING, &output_path, 0,
     "write text, .csv, .map, .pgm or .png, by extension (default: text on standard output)",
     "FILE"},
    POPT_TABLEEND};

static exit_status generate(const char *const *operands, size_t count) {
    (void)count;
    const char *path = output_path ? output_path : "-";
    const mb_family *family;
    mb_recipe recipe = {.seed = 1};
    if (!parse_family(operands[0], &family, &recipe) || !parse_size(operands[1], &recipe) ||
        !parse_whole("--seed", seed_text, 0, UINT64_MAX, &recipe.seed) || !can_write(path))
        return EXIT_TROUBLE;
    mb_grid grid;
    const mb_status status = mb_generate(family, &recipe, &grid);
    if (status != MB_OK)
        return trouble("cannot make a %s maze of size %s: %s; try a smaller one", family->name,
                       operands[1], mb_status_text(status));
    const bool written = write_maze(path, &grid);
    mb_grid_destroy(&grid);
    return written ? EXIT_DONE : EXIT_TROUBLE;
}

const command generate_command = {
    .name = "generate",
    .operands = "FAMILY[:PARAMETER] SIDE|ROWSxCOLS",
    .summary = "Make a maze or terrain with a path from the top left to the bottom right",
    .least_operands = 2,
    .most_operands = 2,
    .options = options,
    .run = generate};
