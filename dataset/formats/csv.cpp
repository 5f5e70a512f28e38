#include "dataset/formats/writers.h"

#include "dataset/files/csv.h"

#include <format>

namespace chainlook {

void writeCsv(const Labelling& whole) {
    std::string rows = "image,split,width,height,count,chain,number,x,y,w,h\r\n";
    for (const LabelledPhoto& photo : whole.photos) {
        const std::string start = std::format("{},{},{},{},{}", textCell(photo.name), nameOf(photo.split), photo.width,
                                              photo.height, countMarks(photo.chains));
        if (photo.chains.empty()) {
            rows += start + ",,,,,,\r\n";
        }
        int number = 0;
        for (size_t chain = 0; chain < photo.chains.size(); ++chain) {
            for (const Mark& mark : photo.chains[chain]) {
                rows += std::format("{},{},{},{:.3f},{:.3f},{:.3f},{:.3f}\r\n", start, chain + 1, ++number,
                                    mark.centre.x, mark.centre.y, mark.w, mark.h);
            }
        }
    }
    writeFile(whole.folder / "marks.csv", rows);
}

} // namespace chainlook
