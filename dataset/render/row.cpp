#include "dataset/render/row.h"

#include "dataset/render/furniture.h"
#include "dataset/render/instrument.h"

namespace chainlook::render {
namespace {

enum class Support : uint8_t { Roll, Stringer, Edge, Table };

struct Standing {
    Instrument kind;
    Pose pose;
    float opening = 0;
};

/// How tidy a row is. Everything drifts along the row, and jumps where the kind changes.
struct RowStyle {
    Support support = Support::Roll;
    float lean = 0;
    float disorder = 1;
    float curvature = 0; ///< Radians a millimetre.
    float gap = 0.3F;
    float breakChance = 0;
    float newKindChance = 0.3F;
    float lift = 0;
    float pitchShare = 1;
    float skew = 0;

    RowStyle(Random& random, int count) {
        const float draw = random.uniform();
        support = draw < 0.58F   ? Support::Roll
                  : draw < 0.78F ? Support::Stringer
                  : draw < 0.9F  ? Support::Edge
                                 : Support::Table;
        lean = (random.chance(0.2F) ? random.within(52) : random.normal(9)) * degree;
        // Rings on a stringer cannot stray far from its rods.
        disorder = random.logUniform(0.35F, support == Support::Stringer ? 0.8F : 2.2F);
        curvature = support != Support::Stringer && random.chance(0.35F)
                        ? random.within(std::min(0.005F, 0.28F / static_cast<float>(count)))
                        : 0;
        gap = random.chance(0.15F) ? random.logUniform(0.6F, 7) : random.uniform(0, 0.4F);
        breakChance = random.chance(0.45F) ? random.uniform(0.02F, 0.15F) : 0;
        newKindChance = random.uniform(0.1F, count < 8 ? 1 : 0.7F);
        lift = support == Support::Table ? 0 : random.uniform(0, 6);
        pitchShare = random.uniform(0.1F, 1);
        skew = random.normal(8 * degree);
    }
};

/// How far `next` must move along `heading` for its rings to clear those of `last`.
float clearance(const Standing& last, const Standing& next, const Vec& heading) {
    const Vec normal = last.pose.axis(1);
    const float needed = last.kind.ringHalfWidth + next.kind.ringHalfWidth;
    float shift = -1e9F;
    const float reach = std::min(last.kind.halfHeight(), next.kind.halfHeight());
    for (const Vec& probe : {Vec(0, 0, reach), Vec(0, 0, -0.6F * reach), Vec(-next.kind.ringLong, 0, 0.5F * reach),
                             Vec(2 * next.kind.ringLong, 0, 0.4F * reach)}) {
        shift = std::max(shift, (needed - (next.pose(probe) - last.pose.origin).dot(normal)) / heading.dot(normal));
    }
    return shift;
}

std::vector<Standing> arrange(int count, const RowStyle& style, float finish, Random& random) {
    std::vector<Standing> row;
    Instrument kind;
    Vec spine;
    float turn = -style.curvature * 2.1F * static_cast<float>(count);
    float lean = 0;
    float fan = 0;
    float slide = 0;
    float raise = 0;
    for (int i = 0; i < count; ++i) {
        const bool newKind = i == 0 || random.chance(style.newKindChance);
        if (newKind) {
            kind = Instrument::random(random, finish);
        }
        const float jolt = style.disorder * (newKind ? 1.8F : 0.7F);
        lean = 0.93F * lean + random.normal(1.1F * degree * jolt);
        fan = 0.93F * fan + random.normal(0.8F * degree * jolt);
        slide = 0.88F * slide + random.normal((random.chance(0.04F) ? 4.F : 1.1F) * jolt);
        raise = 0.8F * raise + random.normal((random.chance(0.04F) ? 3.5F : 0.6F) * jolt);

        Standing next{kind.sibling(random)};
        if (random.chance(0.08F)) {
            next.opening = random.uniform(0, 7 * degree);
        }
        // The last of a row has nothing to lean on.
        const float sag = i == count - 1 && random.chance(0.2F) ? -random.uniform(0, 22 * degree) : 0;
        const float tilt = std::clamp(style.lean + lean + sag, -58 * degree, 58 * degree);
        const float height = (next.kind.halfHeight() + next.kind.pivot * next.opening / 2) * std::cos(tilt) +
                             style.lift + std::abs(raise) + 2;
        const float pitch =
            std::asin((height - 3) / next.kind.length) * (style.support == Support::Table ? 1 : style.pitchShare);
        const Vec heading = onCircle(turn + pi / 2);
        next.pose = Pose{}
                        .turned(0, tilt)
                        .turned(1, pitch)
                        .turned(2, turn + fan + style.skew)
                        .moved(spine + onCircle(turn) * slide + upward() * height);
        if (!row.empty()) {
            // Round sections nest a little, so the gap may be negative.
            float step =
                clearance(row.back(), next, heading) + style.gap * random.uniform(0, 2) - random.uniform(0, 0.35F);
            if (random.chance(style.breakChance)) {
                step += random.logUniform(1, 30);
            }
            next.pose = next.pose.moved(heading * step);
            spine += heading * step;
            turn += style.curvature * step;
        }
        row.push_back(next);
    }
    return row;
}

/// The line through `local` of each instrument, smoothed and carried `overhang` past both ends.
std::function<Vec(float)> lineThrough(const std::vector<Standing>& row, const Vec& local, float overhang) {
    const auto near = [&](size_t centre) {
        Vec sum;
        const size_t from = centre - std::min<size_t>(centre, 2);
        const size_t to = std::min(centre + 3, row.size());
        for (size_t i = from; i < to; ++i) {
            sum += row[i].pose(local);
        }
        return sum / static_cast<float>(to - from);
    };
    const Vec first = near(0);
    const Vec last = near(row.size() - 1);
    const Vec middle = mix(first, last, 0.5F);
    const Vec axis = row.size() > 8 ? unit(last - first) : upward().cross(unit(row.front().pose.axis(0)));
    const float half = norm(last - first) / 2 + 8;
    const Vec aside = near(row.size() / 2) - middle;
    const Vec bulge = row.size() > 8 ? aside - axis * aside.dot(axis) : Vec();
    return [=](float t) {
        const float s = (2 * t - 1) * (half + overhang);
        return middle + axis * s + bulge * std::max(-1.F, 1 - s * s / (half * half));
    };
}

void addSupport(Scene& scene, const std::vector<Standing>& row, Support support, const Pose& pose, Random& random) {
    if (support == Support::Roll || (support == Support::Stringer && random.chance(0.3F))) {
        const auto line = lineThrough(row, {random.uniform(28, 52), 0, -5}, random.logUniform(10, 130));
        addRolledTowel(scene, line, std::clamp(line(0.5F)[2] / 2, 5.F, 17.F), pose, random);
    }
    if (support == Support::Edge) {
        addTrayEdge(scene, lineThrough(row, {random.uniform(18, 30), 0, -7}, random.uniform(20, 120)), pose, random);
    }
    if (support == Support::Stringer) {
        const float overhang = random.logUniform(10, 80);
        addStringer(scene, lineThrough(row, {0, 0, -12}, overhang),
                    lineThrough(row, {0, 0, random.uniform(12, 16)}, overhang), pose, random);
    }
}

int nextRow(const Scene& scene) {
    return scene.handles.empty() ? 0 : scene.handles.back().row + 1;
}

} // namespace

float addRow(Scene& scene, int count, const Pose& pose, float finish, Random& random) {
    const RowStyle style(random, count);
    const std::vector<Standing> row = arrange(count, style, finish, random);
    const Vec middle = mix(row.front().pose.origin, row.back().pose.origin, 0.5F);
    const Pose centred = Pose{}.moved({-middle[0], -middle[1], 0}).then(pose);
    const int number = nextRow(scene);
    for (const Standing& standing : row) {
        Handle handle = addInstrument(scene, standing.kind, standing.pose.then(centred), standing.opening, random);
        handle.row = number;
        scene.handles.push_back(handle);
    }
    addSupport(scene, row, style.support, centred, random);
    return norm(row.back().pose.origin - row.front().pose.origin);
}

void addFlatInstrument(Scene& scene, const Pose& pose, float finish, Random& random) {
    const Instrument kind = Instrument::random(random, finish);
    const float opening = random.chance(0.45F) ? 0 : random.uniform(2, random.chance(0.5F) ? 40 : 95) * degree;
    const Pose lying = Pose{}.turned(0, random.sign() * pi / 2).moved(upward() * (kind.ringHalfWidth + 1.5F));
    Handle handle = addInstrument(scene, kind, lying.then(pose), opening, random);
    handle.flat = true;
    handle.row = nextRow(scene);
    scene.handles.push_back(handle);
}

} // namespace chainlook::render
