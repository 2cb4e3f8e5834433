package dev.sluice.flow.admission;

import java.util.List;

/**
 * The executors that a job may go to now, whether or not they have room.
 *
 * @param obstacle why there are none, for a person
 */
record Route(List<Machine> machines, String obstacle) {

    static Route to(Machine machine) {
        return new Route(List.of(machine), "");
    }

    static Route none(String obstacle) {
        return new Route(List.of(), obstacle);
    }

    /** To those of them that take new work. */
    static Route among(List<Machine> able, String queue) {
        List<Machine> open =
                able.stream().filter(machine -> machine.isOpenTo(queue)).toList();
        if (!open.isEmpty()) {
            return new Route(open, "");
        }
        for (Machine machine : able) {
            if (machine.isAnswering() && !machine.isDraining() && machine.shortOfDisk) {
                return none("executor %d, which could take it, is short of disk space".formatted(machine.id));
            }
        }
        if (able.stream().anyMatch(Machine::isAnswering)) {
            return none("the executors that could take it are draining");
        }
        return none("no executor of queue %s that could take it is answering".formatted(queue));
    }

    /** @param spreader any number; different ones give different executors */
    Site site(long spreader) {
        return machines.isEmpty()
                ? Site.nowhere(obstacle)
                : Site.at(machines.get(Math.floorMod(spreader, machines.size())).id);
    }
}
