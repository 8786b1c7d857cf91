#include "sweep/thumbnails.h"

#include "system/memory.h"
#include "system/output.h"
#include "view/picture.h"

enum { PICTURED_SIDE = 49 };

static bool draw_workload(const workload *work, const char *path) {
    if (!work->family)
        return write_grid_picture(path, work->file.maps);
    mb_recipe recipe = work->recipe;
    recipe.rows = recipe.cols = PICTURED_SIDE;
    mb_grid grid;
    if (mb_generate(work->family->family, &recipe, &grid) != MB_OK)
        out_of_memory();
    const bool drawn = write_grid_picture(path, &grid);
    mb_grid_destroy(&grid);
    return drawn;
}

bool draw_workloads(const sweep_plan *plan, const char *folder, json_t *record) {
    json_t *pictures = json_object();
    json_object_set_new(record, "pictures", pictures);
    const char *subfolder = format_text("%s/mazes", folder);
    bool drawn = make_folder(subfolder);
    for (size_t i = 0; drawn && i < plan->count; i++) {
        const workload *work = &plan->workloads[i].work;
        const char *subject = work->family ? work->family->name : work->name;
        if (json_object_get(pictures, subject))
            continue;
        const char *name = format_text("mazes/%zu.png", json_object_size(pictures) + 1);
        const char *path = format_text("%s/%s", folder, name);
        json_object_set_new(pictures, subject, json_string(name));
        drawn = draw_workload(work, path);
    }
    return drawn;
}
