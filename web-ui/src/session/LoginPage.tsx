import { Button, Container, Divider, Group, Paper, PasswordInput, Stack, TextInput, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { fetchOk } from '@/api/errors';
import type { Schemas } from '@/api/types';
import { ErrorNote } from '@/parts/ErrorNote';
import logo from '@/shell/logo.svg';
import { defineTexts, type Language, languages, setLanguage } from '@/text/defineTexts';
import { logIn } from './session';

const useText = defineTexts({
  title: { en: 'Log in to Sluice', zh: '登录 Sluice' },
  username: { en: 'Username', zh: '用户名' },
  password: { en: 'Password', zh: '密码' },
  logIn: { en: 'Log in', zh: '登录' },
  or: { en: 'or', zh: '或' },
  sso: { en: 'Log in with {{provider}}', zh: '使用 {{provider}} 登录' },
  refused: { en: 'The provider did not let you in.', zh: '身份提供方拒绝了此次登录。' },
  expired: { en: 'The login took too long. Try again.', zh: '登录已超时，请重试。' },
  'name-taken': {
    en: 'Another account here has your name. Ask an admin.',
    zh: '已有其他账户使用此用户名，请联系管理员。',
  },
  disabled: { en: 'Your account is disabled. Ask an admin.', zh: '你的账户已停用，请联系管理员。' },
  unavailable: { en: 'The provider does not answer. Try again later.', zh: '身份提供方没有响应，请稍后重试。' },
});

const ssoErrors = ['refused', 'expired', 'name-taken', 'disabled', 'unavailable'] as const;

async function loginMethods() {
  const reply = await fetchOk(new Request('/api/v1/login/methods'));
  return (await reply.json()) as Schemas['LoginMethods'];
}

export function LoginPage() {
  const t = useText();
  useDocumentTitle(t('title'));
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const login = useMutation({ mutationFn: logIn, gcTime: 0 });
  const sso = useQuery({ queryKey: ['login methods'], queryFn: loginMethods }).data?.sso;

  const here = new URL(location.href);
  const ssoError = ssoErrors.find((error) => error === here.searchParams.get('loginError'));
  here.searchParams.delete('loginError');

  return (
    <Container component="main" size={400} pt="14vh">
      <Group justify="center" mb="lg" gap="sm">
        <img src={logo} alt="" width={36} height={36} />
        <Title order={1}>{t('title')}</Title>
      </Group>
      <Paper withBorder p="lg">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            login.mutate({ username, password });
          }}
        >
          <Stack>
            {sso && (
              <>
                <Button component="a" href={`${sso.url}?next=${encodeURIComponent(here.pathname + here.search)}`}>
                  {t('sso', { provider: sso.label })}
                </Button>
                <ErrorNote error={ssoError && new Error(t(ssoError))} />
                <Divider label={t('or')} />
              </>
            )}
            <TextInput
              label={t('username')}
              autoComplete="username"
              autoCapitalize="none"
              autoFocus
              value={username}
              onChange={(event) => setUsername(event.target.value)}
            />
            <PasswordInput
              label={t('password')}
              autoComplete="current-password"
              value={password}
              onChange={(event) => setPassword(event.target.value)}
            />
            <ErrorNote error={login.error} />
            <Button type="submit" variant={sso ? 'default' : 'filled'} loading={login.isPending}>
              {t('logIn')}
            </Button>
          </Stack>
        </form>
      </Paper>
      <Group justify="center" gap={0} mt="sm">
        {Object.entries(languages).map(([code, name]) => (
          <Button key={code} lang={code} variant="subtle" size="xs" onClick={() => setLanguage(code as Language)}>
            {name}
          </Button>
        ))}
      </Group>
    </Container>
  );
}
