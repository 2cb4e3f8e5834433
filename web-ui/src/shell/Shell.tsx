import { AppShell, Burger, Divider, Drawer, Group, Menu, NavLink, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ModalsProvider } from '@mantine/modals';
import { Notifications } from '@mantine/notifications';
import { ChevronDown } from 'lucide-react';
import { useEffect } from 'react';
import { Link, NavLink as RouterLink, Outlet, useLocation } from 'react-router';
import { listen } from '@/live/stream';
import { paths } from '@/paths';
import { useWords } from '@/text/words';
import { AccountMenu } from './AccountMenu';
import { JumpTo } from './JumpTo';
import logo from './logo.svg';
import { useMenus } from './menus';
import classes from './Shell.module.css';
import { useText } from './texts';

export function Shell() {
  const t = useText();
  const closeButtonProps = { 'aria-label': useWords()('close') };
  const menus = useMenus();
  const [drawerOpen, drawer] = useDisclosure();
  const { pathname } = useLocation();
  const inAdmin = menus.admin.some(({ to }) => to === pathname);
  useEffect(listen, []);

  const inDrawer = ({ label, to, icon: Icon }: (typeof menus.main)[number]) => (
    <NavLink
      key={to}
      component={RouterLink}
      to={to}
      label={label}
      leftSection={<Icon size={18} />}
      onClick={drawer.close}
    />
  );

  return (
    <ModalsProvider modalProps={{ closeButtonProps }}>
      <AppShell header={{ height: 52 }} padding={{ base: 'sm', sm: 'lg' }}>
        <AppShell.Header>
          <a href="#page" className={classes.skip}>
            {t('skip')}
          </a>
          <Group h="100%" px={{ base: 'sm', sm: 'lg' }} gap="sm" wrap="nowrap">
            <Burger opened={drawerOpen} onClick={drawer.toggle} hiddenFrom="md" size="sm" aria-label={t('menu')} />
            <Link to={paths.overview} className={classes.brand}>
              <img src={logo} alt="" width={26} height={26} />
              Sluice
            </Link>
            <Group component="nav" aria-label={t('menu')} gap={2} visibleFrom="md" wrap="nowrap">
              {menus.main.map(({ label, to }) => (
                <RouterLink key={to} to={to} className={classes.item}>
                  {label}
                </RouterLink>
              ))}
              <Menu position="bottom-start" width={190}>
                <Menu.Target>
                  <UnstyledButton className={classes.item} aria-current={inAdmin || undefined}>
                    {t('admin')} <ChevronDown size={14} />
                  </UnstyledButton>
                </Menu.Target>
                <Menu.Dropdown>
                  {menus.admin.map(({ label, to, icon: Icon }) => (
                    <Menu.Item key={to} component={Link} to={to} leftSection={<Icon size={16} />}>
                      {label}
                    </Menu.Item>
                  ))}
                </Menu.Dropdown>
              </Menu>
            </Group>
            <Group ml="auto" gap="xs" wrap="nowrap">
              <JumpTo />
              <AccountMenu />
            </Group>
          </Group>
        </AppShell.Header>
        <Drawer
          opened={drawerOpen}
          onClose={drawer.close}
          title={t('menu')}
          size={260}
          closeButtonProps={closeButtonProps}
        >
          {menus.main.map(inDrawer)}
          <Divider my="xs" label={t('admin')} labelPosition="left" />
          {menus.admin.map(inDrawer)}
        </Drawer>
        <AppShell.Main id="page">
          <Outlet />
        </AppShell.Main>
      </AppShell>
      <Notifications />
    </ModalsProvider>
  );
}
