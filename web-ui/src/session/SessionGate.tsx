import { Container } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import { api, queryClient } from '@/api/client';
import { Loaded } from '@/parts/Loaded';
import { MeContext } from './access';
import { LoginPage } from './LoginPage';
import { useIsLoggedOut } from './session';

function AsUser({ children }: { children: ReactNode }) {
  const me = api.useQuery('get', '/api/v1/me');
  if (me.data) {
    return <MeContext value={me.data}>{children}</MeContext>;
  }
  return (
    <Container size="xs" mt="20vh">
      {me.error && <Loaded query={me}>{() => null}</Loaded>}
    </Container>
  );
}

/** Asks for a login in place of the page, so that the address still leads to it afterwards. */
export function SessionGate({ children }: { children: ReactNode }) {
  const loggedOut = useIsLoggedOut();
  useEffect(() => {
    if (loggedOut) {
      // The next user must see nothing of what this one read.
      queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
    }
  }, [loggedOut]);
  return loggedOut ? <LoginPage /> : <AsUser>{children}</AsUser>;
}
