import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { createBrowserRouter, type RouteObject } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { queryClient } from '@/api/client';
import { SessionGate } from '@/session/SessionGate';
import { azkabanLinks } from './azkabanLinks';
import { Crashed, NotFound } from './deadEnds';
import { Shell } from './Shell';
import { contrast, theme } from './theme';

const features = import.meta.glob<RouteObject[]>('../features/*/routes.ts', { eager: true, import: 'routes' });

const router = createBrowserRouter(
  [
    {
      element: (
        <SessionGate>
          <Shell />
        </SessionGate>
      ),
      HydrateFallback: () => null,
      ErrorBoundary: Crashed,
      children: [
        {
          ErrorBoundary: Crashed,
          children: [...Object.values(features).flat(), ...azkabanLinks, { path: '*', Component: NotFound }],
        },
      ],
    },
  ],
  { basename: import.meta.env.BASE_URL },
);

// The content policy admits only those style elements that carry the page's nonce. The scroll lock of the library's
// dialogs looks for it under webpack's name.
const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
Object.assign(globalThis, { __webpack_nonce__: nonce });

export function App() {
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={contrast}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </MantineProvider>
  );
}
