/** Whether a name matches what was typed into a search, in any letter case. */
export const holds = (name: string, sought = '') => name.toLowerCase().includes(sought.trim().toLowerCase());
