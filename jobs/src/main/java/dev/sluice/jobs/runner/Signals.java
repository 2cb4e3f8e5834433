package dev.sluice.jobs.runner;

import dev.sluice.jobs.account.Account;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;

/** How the processes of one attempt are reached. */
interface Signals {

    Signals DIRECT = (processes, forcibly) -> processes.forEach(process -> ProcessTable.signal(process, forcibly));

    void send(List<ProcessId> processes, boolean forcibly);

    /** The pids of those that carry the marker where the executor may not look. */
    default List<Long> hiddenWith(String marker) {
        return List.of();
    }

    /** Whatever that user's processes claim, no signal goes further than one of its own would. */
    record AsUser(Account account, ProcessId wrapper) implements Signals {
        private static final System.Logger LOG = System.getLogger(Signals.class.getName());

        @Override
        public void send(List<ProcessId> processes, boolean forcibly) {
            try {
                account.signal(processes.stream().map(ProcessId::pid).toList(), forcibly);
            } catch (IOException e) {
                LOG.log(Level.WARNING, "The processes of " + account.name() + " could not be signalled", e);
            }
            if (forcibly) {
                ProcessTable.signal(wrapper, true);
            }
        }

        @Override
        public List<Long> hiddenWith(String marker) {
            try {
                return account.processesWith(ProcessTree.MARKER + "=" + marker);
            } catch (IOException e) {
                LOG.log(Level.WARNING, "The processes of " + account.name() + " could not be listed", e);
                return List.of();
            }
        }
    }
}
