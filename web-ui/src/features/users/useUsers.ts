import { useQuery } from '@tanstack/react-query';
import { allPages, http } from '@/api/client';

/** Everyone, by name. Only the server's admins may ask. */
export function useUsers(enabled = true) {
  return useQuery({
    queryKey: ['all users'],
    queryFn: () => allPages((query) => http.GET('/api/v1/users', { params: { query } })),
    enabled,
  });
}
