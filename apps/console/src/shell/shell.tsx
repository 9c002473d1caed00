import { Anchor, AppShell, Burger, Button, Drawer, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { TbLock, TbMapOff } from 'react-icons/tb';
import { useEffect, useRef } from 'react';
import { Link, Navigate, Route, Routes, useLocation } from 'react-router';
import { operates, useMe } from '../api/session.js';
import { AttentionLink } from '../attention/attention-count.js';
import { Page } from '../components/layout.js';
import { Empty } from '../components/states.js';
import { Banners } from './banners.js';
import { Brand } from './brand.js';
import { CrashGuard } from './crash-guard.js';
import { Navigation } from './navigation.js';
import { PAGES } from './pages.js';

const home = (
  <Button component={Link} to="/" variant="default">
    Go to the start
  </Button>
);

const toTeam = <Navigate to="/team" replace />;

const notFound = (
  <Page title="Not found">
    <Empty icon={TbMapOff} title="There is no such page" action={home}>
      Check the address, or start again.
    </Empty>
  </Page>
);

const notAllowed = (
  <Page title="Not allowed">
    <Empty icon={TbLock} title="This page is for operators" action={home}>
      Ask an owner of this workspace to change your role.
    </Empty>
  </Page>
);

export function Shell() {
  const me = useMe();
  const [menuOpen, menu] = useDisclosure();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    window.scrollTo(0, 0);
  }, [pathname]);
  return (
    <AppShell
      transitionDuration={0}
      header={{ height: { base: 52, sm: 0 } }}
      navbar={{ width: 236, breakpoint: 'sm', collapsed: { mobile: true } }}
    >
      <Anchor component="button" className="skip-link" onClick={() => main.current?.focus()}>
        Skip to the content
      </Anchor>
      <AppShell.Header hiddenFrom="sm">
        <Group h="100%" px="md" justify="space-between">
          <Brand />
          <Group gap="xs">
            <AttentionLink />
            <Burger opened={menuOpen} onClick={menu.toggle} size="sm" aria-label="Menu" />
          </Group>
        </Group>
      </AppShell.Header>
      <Drawer opened={menuOpen} onClose={menu.close} title="Menu" size={280} position="right" padding="xs">
        <Navigation onNavigate={menu.close} />
      </Drawer>
      <AppShell.Navbar visibleFrom="sm" p="xs" aria-label="Main">
        <Group px="xs" pt="xs" pb="md">
          <Brand />
        </Group>
        <Navigation />
      </AppShell.Navbar>
      <AppShell.Main ref={main} tabIndex={-1} display="flex" style={{ flexDirection: 'column', outline: 'none' }}>
        <Banners />
        <CrashGuard key={pathname.split('/', 3).join('/')}>
          <Routes>
            {PAGES.map(({ path, component: Content, forEveryone }) => (
              <Route
                key={path}
                path={path}
                element={forEveryone || operates(me) ? <Content /> : path === '/' ? toTeam : notAllowed}
              />
            ))}
            <Route path="*" element={notFound} />
          </Routes>
        </CrashGuard>
      </AppShell.Main>
    </AppShell>
  );
}
