import {
  Activity,
  Bell,
  CalendarClock,
  Database,
  FolderTree,
  Gauge,
  History,
  KeyRound,
  Layers,
  ScrollText,
  Server,
  User,
  Users,
} from 'lucide-react';
import { paths } from '@/paths';
import { useCan, useCanSomewhere } from '@/session/access';
import { useText } from './texts';

/** The pages that the user may open. */
export function useMenus() {
  const t = useText();
  const isAdmin = useCan()('ADMIN');
  const reads = useCanSomewhere('READ');
  const writes = useCanSomewhere('WRITE');
  const administers = useCanSomewhere('ADMIN');
  return {
    main: [
      { label: t('overview'), to: paths.overview, icon: Gauge },
      { label: t('projects'), to: paths.projects, icon: FolderTree },
      { label: t('scheduling'), to: paths.scheduling, icon: CalendarClock },
      { label: t('executing'), to: paths.executing, icon: Activity },
      { label: t('history'), to: paths.history(), icon: History },
    ],
    admin: [
      { label: t('executors'), to: paths.executors, icon: Server, offered: reads },
      { label: t('pools'), to: paths.pools, icon: Layers, offered: reads },
      { label: t('alerts'), to: paths.alerts, icon: Bell, offered: reads },
      { label: t('query'), to: paths.query(), icon: Database, offered: writes },
      { label: t('users'), to: paths.users(), icon: User, offered: isAdmin },
      { label: t('groups'), to: paths.groups, icon: Users, offered: isAdmin },
      { label: t('tokens'), to: paths.tokens(), icon: KeyRound, offered: true },
      { label: t('audit'), to: paths.audit, icon: ScrollText, offered: administers },
    ].filter((item) => item.offered),
  };
}
